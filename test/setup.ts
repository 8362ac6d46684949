import { limitThreads } from "../src/tensor/runtime.ts";

// Every core has a file of tests already, and threads that wait for a core spin.
limitThreads(1);
