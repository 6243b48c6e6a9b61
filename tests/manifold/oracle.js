// Answers requests with Manifold, one line of JSON for each line read.
// A request is {start, steps: [{operation, tools}], runs}; a mesh is {positions, triangles}.
// The answer is {results: [{volume, area}], seconds}: one result for each step, and the
// shortest time that the steps took in `runs` runs, without building or measuring a mesh.
import { createInterface } from "node:readline";
import Module from "manifold-3d";

const wasm = await Module();
wasm.setup?.();
const { Manifold, Mesh64 } = wasm;

function solid({ positions, triangles }) {
  const mesh = new Mesh64({
    numProp: 3,
    vertProperties: Float64Array.from(positions),
    triVerts: Uint32Array.from(triangles),
  });
  return new Manifold(mesh);
}

function run(start, steps) {
  const results = [];
  for (const { operation, tools } of steps) {
    const target = results.at(-1) ?? start;
    const result = tools.length === 1 ? Manifold[operation](target, tools[0]) : Manifold[operation]([target, ...tools]);
    result.numTri(); // Manifold is lazy, and works only when asked about the result
    results.push(result);
  }
  return results;
}

function answer(request) {
  const start = solid(request.start);
  const steps = request.steps.map(({ operation, tools }) => ({ operation, tools: tools.map(solid) }));
  let results, seconds = Infinity;
  for (let i = 0; i < request.runs; i++) {
    const began = performance.now();
    const solids = run(start, steps);
    seconds = Math.min(seconds, (performance.now() - began) / 1000);
    results ??= solids.map((s) => ({ volume: s.volume(), area: s.surfaceArea() }));
    solids.forEach((s) => s.delete());
  }
  [start, ...steps.flatMap((step) => step.tools)].forEach((s) => s.delete());
  return { results, seconds };
}

for await (const line of createInterface({ input: process.stdin })) {
  console.log(JSON.stringify(answer(JSON.parse(line))));
}
