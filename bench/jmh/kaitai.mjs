// Describes the three messages to Kaitai Struct, field for field as the .wire files do, and compiles them.
import { mkdirSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";

const compiler = createRequire(`${process.argv[2]}/`)("kaitai-struct-compiler");
const seq = (text) => text.split(" ").map((field) => ({ id: field.split(":")[0], type: field.split(":")[1] }));
const bits = (widths) => ({ seq: widths.map((width, i) => ({ id: `f${i}`, type: `b${width}` })) });
const ones = (count) => Array(count).fill(1);
const list = (id, type) => [{ id: `${id}_count`, type: "vl64" }, { id, type, repeat: "expr", "repeat-expr": `${id}_count.value` }];
const tail = [1, 2, 3, 4, 5].map((i) => `(more.size >= ${i} ? (more[${i - 1}] & 63) << ${6 * i - 4} : 0)`).join(" + ");
const specs = {
  kaitai_walk: { seq: seq("direction:u4 character:u4 mode:u4 timestamp:u4 map:u4") },
  kaitai_npc: {
    seq: seq("entity_id:u4 entity_index:u2 updates:u1 heading:u1 x:f4 z:f4 y:f4 motion:motion speed:u1 base_speed:u1 hp_percent:u1 status:u1 " +
      "state:state nameplate:nameplate role:role claimer_id:u4 sub_kind:b3 sub_status:b13 model_id:u2"),
    types: {
      motion: bits([13, ...ones(4), 15]),
      state: bits([1, 1, 1, 2, 3, 1, 2, ...ones(10), 3, 3, ...ones(5)]),
      nameplate: bits([8, 8, 8, ...ones(8)]),
      role: bits([...ones(8), 8, 3, 2, ...ones(4), 7]),
    },
  },
  kaitai_status: {
    seq: [...list("players", "four"), ...list("changed", "four"), ...list("filled", "four"), ...list("scores", "vl64"), ...seq("subturns:vl64"), ...list("events", "four")],
    types: {
      four: { seq: seq("a:vl64 b:vl64 c:vl64 d:vl64") },
      vl64: {
        seq: [{ id: "first", type: "u1" }, { id: "more", size: "((first >> 3) & 7) - 1" }],
        instances: { value: { value: `((first & 3) + ${tail}) * (first & 4 == 0 ? 1 : -1)` } },
      },
    },
  },
};

const folder = `${process.argv[2]}/generated-sources/kaitai/kaitai`;
mkdirSync(folder, { recursive: true });
for (const [id, spec] of Object.entries(specs)) {
  const files = await compiler.compile("java", { meta: { id, endian: "le", "bit-endian": "le" }, ...spec }, null, false);
  for (const [name, source] of Object.entries(files)) writeFileSync(`${folder}/${name.split("/").pop()}`, `package kaitai;\n${source}`);
}
