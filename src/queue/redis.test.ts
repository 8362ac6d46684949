import { expect, test } from "vitest";
import { addressOf } from "./redis.ts";

test("an address gives its parts, and is shown without its secret", () => {
  expect(addressOf("rediss://ann:se%40cret@queue.example:7000/3")).toEqual({
    shown: "rediss://queue.example:7000/3",
    options: {
      host: "queue.example",
      port: 7000,
      db: 3,
      username: "ann",
      password: "se@cret",
      tls: { servername: "queue.example" },
    },
  });
});

test.each([
  "",
  "redis://",
  "redis:///2",
  "redis://:secret@",
  "redis://:secret@queue.example/first",
  "redis://:secret%@queue.example",
  "redis://:12#secret@queue.example",
  "redis://queue.example?password=secret",
  "http://:secret@queue.example",
  "queue.example:6379",
])("%j names no Redis, and is not quoted", (url) => {
  expect(() => addressOf(url)).toThrow(/^--queue is not the address(?!.*secret)/);
});
