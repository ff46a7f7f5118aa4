// The command `rokade`: UCI on standard input and output, or the commands in its arguments.

import { createWriteStream, fstatSync } from "node:fs";
import { readFile } from "node:fs/promises";
import type { Writable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { parseArgs } from "node:util";

import { load } from "../engine/load.ts";
import { reviewGames } from "../engine/review.ts";
import { UciEngine } from "../engine/uci.ts";
import { script } from "../generated/rokade.js";
import { wholeLines } from "./lines.ts";
import { packagedModule } from "./packaged-node.ts";

declare const VERSION: string;

const USAGE = `Rokade ${VERSION}, a UCI chess engine, in WebAssembly

Usage:
  rokade                  speak UCI on standard input and output
  rokade COMMAND...       carry out UCI commands, such as: rokade bench
  rokade review FILE      write the review of the games in a PGN file as JSON; - is standard input
      --player NAME       add a report on this player
      --nodes N           the nodes to search in each position
      --puzzles           make puzzles from the errors
`;

// On a file, `process.stdout` takes a write for whole even if the disk had room for only a part.
const output: Writable = fstatSync(1).isFile() ? createWriteStream("", { fd: 1 }) : process.stdout;

async function serve(input: AsyncIterable<Uint8Array> | Iterable<string>): Promise<void> {
  const engine = new UciEngine((line) => output.write(`${line}\n`));
  const listen = async () => {
    for await (const lines of input) {
      engine.send(lines);
      await engine.room();
    }
  };
  // A read error ends the input, as its end does.
  const close = () => engine.close();
  listen().then(close, close);
  await engine.finished;
}

async function review(args: string[]): Promise<void> {
  const text = { type: "string" } as const;
  const options = { player: text, nodes: text, puzzles: { type: "boolean" } } as const;
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  if (positionals.length !== 1) throw new Error("review needs one file");
  const pgn = await (positionals[0] === "-" ? buffer(process.stdin) : readFile(positionals[0]));
  const nodes = values.nodes === undefined ? undefined : Number(values.nodes);
  output.write(`${JSON.stringify(await reviewGames(pgn, { ...values, nodes }))}\n`);
}

async function main(args: string[]): Promise<unknown> {
  if (args.includes("--help") || args.includes("-h")) return output.write(USAGE);
  if (args[0] === "--version" || args[0] === "-V") return output.write(`rokade ${VERSION}\n`);
  await load(packagedModule);
  if (args.length === 0) return serve(wholeLines(process.stdin));
  if (args[0] === "review") return review(args.slice(1));
  const commands = script(args);
  if (commands === undefined) throw new Error(`"${args[0]}" is no command; try rokade --help`);
  return serve([commands]);
}

function fail(message: string): void {
  process.stderr.write(`rokade: ${message}\n`, () => process.exit(1));
}

const args = process.argv.slice(2);

output.once("error", (error: NodeJS.ErrnoException) => {
  // A GUI may end its conversation by closing the pipe. Any other output that fails is lost work.
  if (args.length === 0 && error.code === "EPIPE") process.exit();
  else fail(`standard output: ${error.message}`);
});
// The writes that follow fail too.
output.on("error", () => undefined);

main(args).then(
  // After `quit`, standard input may still be open.
  () => output.write("", (error) => error || output.errored || process.exit()),
  (error: Error) => fail(error.message),
);
