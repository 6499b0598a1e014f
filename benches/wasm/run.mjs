// Times builds of this crate beside the first: node run.mjs plain.wasm simd128.wasm
import { readFileSync } from "node:fs";

const [SAMPLES, ROUNDS] = [2048, 100];
const load = async (path) => (await WebAssembly.instantiate(readFileSync(path))).instance.exports.tone_samples;
const builds = await Promise.all(process.argv.slice(2).map(load));

for (const bits of [16, 32, 64]) {
  const best = builds.map(() => Infinity);
  for (let turn = 0; turn < 30; turn++) {
    builds.forEach((run, index) => {
      const start = performance.now();
      run(bits, ROUNDS);
      best[index] = Math.min(best[index], ((performance.now() - start) * 1e6) / (SAMPLES * ROUNDS));
    });
  }
  if (builds.some((run) => run(bits, 1) !== builds[0](bits, 1))) throw new Error(`the sums of f${bits} differ`);
  console.log(`f${bits}: ${best.map((time) => `${time.toFixed(2)} ns (${(best[0] / time).toFixed(1)}x)`).join(", ")}`);
}
