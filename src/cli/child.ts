// The command, as `runChild` starts it. The channel to the parent closes however the parent dies, even by SIGKILL.
const orphaned = (): never => process.exit(1);
if (!process.connected) orphaned();
process.on("disconnect", orphaned);
process.channel?.unref();

await import("./main.ts");
