// Checks the digests of a WebAssembly build: node run.mjs gentype_digest.wasm
import { readFileSync } from "node:fs";

const matches = [];
const text = (at, length) => Buffer.from(instance.exports.memory.buffer, at, length).toString();
const hex = (digest) => BigInt.asUintN(64, digest).toString(16).toUpperCase().padStart(16, "0");

function report(family, familyLength, widths, widthsLength, digest, pinned) {
  const verdict = digest === pinned ? "ok" : `is not ${hex(pinned)}`;
  console.log(`${text(family, familyLength)}, widths ${text(widths, widthsLength)}: ${hex(digest)} ${verdict}`);
  matches.push(digest === pinned);
}

const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]), { host: { report } });
instance.exports.report_digests();
process.exitCode = matches.length > 0 && matches.every(Boolean) ? 0 : 1;
