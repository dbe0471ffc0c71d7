// Reads message bodies by a plan that `wirelore gen json` wrote, as a start for a generator of your own.
// Text and bytes come out as hex, and numbers as BigInt.
import { inflateSync } from "node:zlib";

const fail = (why) => {
  throw new RangeError(why);
};
const ones = (value) => BigInt(BigInt.asUintN(64, value).toString(2).replaceAll("0", "").length);

class Input {
  bit = 0;
  ended = false;

  constructor(bytes) {
    this.bytes = bytes;
    this.end = bytes.length;
  }
  get at() {
    return Math.ceil(this.bit / 8);
  }
  get remaining() {
    return this.end - this.at;
  }
  present(bits) {
    this.ended ||= bits !== undefined && bits > this.end * 8 - this.bit;
    return !this.ended;
  }
  take(count) {
    if (count < 0 || count > this.remaining) fail(`needs ${count} bytes`);
    const start = this.at;
    this.bit = (start + count) * 8;
    return this.bytes.subarray(start, start + count);
  }
  nextIs(wanted) {
    return wanted.length <= this.remaining && wanted.every((byte, i) => this.bytes[this.at + i] === byte);
  }
  accept(wanted) {
    return this.nextIs(wanted) && Boolean(this.take(wanted.length));
  }
  confined(count, read) {
    if (count < 0 || count > this.remaining) fail(`needs ${count} bytes`);
    const outer = this.end;
    this.end = this.at + count;
    const value = read();
    if (this.remaining > 0) fail("bytes of a block are left over");
    this.end = outer;
    return value;
  }
}

function bitField(input, { bits, bigEndian }) {
  if (input.bit + bits > input.end * 8) fail(`needs ${bits} bits`);
  let value = 0n;
  for (let i = 0; i < bits; i++, input.bit++) {
    const bit = BigInt((input.bytes[input.bit >> 3] >> (bigEndian ? 7 - (input.bit & 7) : input.bit & 7)) & 1);
    value = bigEndian ? (value << 1n) | bit : value | (bit << BigInt(i));
  }
  return value;
}

function varint(input) {
  const [byte] = input.take(1);
  return BigInt(byte & 0x7f) | (byte & 0x80 ? varint(input) << 7n : 0n);
}

function number(input, type) {
  const digits = (bytes, width) => bytes.reduce((sum, byte) => (sum << width) | BigInt.asUintN(Number(width), BigInt(byte)), 0n);
  switch (type.coding) {
    case "varint":
      return BigInt.asIntN(64, varint(input));
    case "zigzag": {
      const folded = varint(input);
      return (folded >> 1n) ^ -(folded & 1n);
    }
    case "b64":
      return digits(input.take(type.bits / 8), 6n);
    case "vl64": {
      const [first] = input.take(1);
      const size = (digits([...input.take(((first >> 3) & 7) - 1)].reverse(), 6n) << 2n) | BigInt(first & 3);
      return first & 4 ? -size : size;
    }
  }
  const bytes = type.coding === "bits" ? null : [...input.take(type.bits / 8)];
  const raw = bytes ? digits(type.bigEndian ? bytes : bytes.reverse(), 8n) : bitField(input, type);
  return BigInt.asIntN(type.signed ? type.bits : 64, raw);
}

const OPERATORS = {
  "==": (a, b) => a === b,
  "!=": (a, b) => a !== b,
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
  "|": (a, b) => a | b,
  "^": (a, b) => a ^ b,
  "&": (a, b) => a & b,
  "<<": (a, b) => a << (b & 63n),
  ">>": (a, b) => a >> (b & 63n),
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  "%": (a, b) => a % b,
};

/** One struct while it is read. */
class Scope {
  slots = [];
  fields = {};

  constructor(reader, struct, outer) {
    Object.assign(this, { reader, struct, outer });
  }
  get input() {
    return this.reader.input;
  }
  evaluate(term, input = BigInt(this.input.remaining)) {
    const of = (inner) => this.evaluate(inner, input);
    switch (term.kind) {
      case "constant":
        return BigInt(term.value);
      case "slot":
        return this.slots[term.slot] ?? 0n;
      case "variable":
      case "header":
        return BigInt(this.reader.given[term.name] ?? 0);
      case "input":
        return input;
      case "index":
        return BigInt(this.reader.index);
      case "field":
        return this.fields[term.name] ?? [];
      case "part":
        return of(term.of)[term.name] ?? 0n;
      case "entry":
        return of(term.of)[of(term.index)] ?? fail("no such entry");
      case "total": {
        const weigh = { count: () => 1n, sum: (entry) => entry, popcount: ones }[term.function];
        return (of(term.of) || []).reduce((sum, entry) => sum + weigh(entry), 0n);
      }
      case "popcount":
        return ones(BigInt.asUintN(term.width, of(term.of)));
      case "rotate": {
        const value = BigInt.asUintN(term.width, of(term.of));
        const left = BigInt(((term.distance % term.width) + term.width) % term.width);
        return BigInt.asUintN(term.width, (value << left) | (value >> (BigInt(term.width) - left)));
      }
    }
    if (term.operator === "&&") return BigInt(Boolean(of(term.left) && of(term.right)));
    if (term.operator === "||") return BigInt(Boolean(of(term.left) || of(term.right)));
    return BigInt.asIntN(64, BigInt(OPERATORS[term.operator](of(term.left), of(term.right))));
  }

  /** Undefined for a size that the entries themselves decide. */
  count(size) {
    if (size.kind === "counted") return Number(this.evaluate(size.length.value));
    return size.kind === "prefixed" ? Number(number(this.input, size.prefix)) : size.count;
  }
  bytes({ size, padded, charset }, mayBeShort) {
    const { input } = this;
    let count = this.count(size) ?? input.remaining;
    if (size.kind === "until") {
      const closing = input.bytes.subarray(input.at, input.end).indexOf(size.byte);
      count = closing >= 0 ? closing : size.required ? fail("no closing byte") : count;
    }
    const bytes = input.take(padded && mayBeShort ? Math.min(count, input.remaining) : count);
    if (size.consumed) input.accept([size.byte]);
    const unit = charset?.startsWith("UTF-16") ? 2 : 1;
    const zero = bytes.findIndex((byte, i) => i % unit === 0 && byte === 0 && bytes[i + unit - 1] === 0);
    return padded && zero >= 0 ? bytes.subarray(0, zero) : bytes;
  }
  array(type, mayBeShort) {
    const { size } = type;
    const entries = [];
    const count = this.count(size);
    if (count < 0) fail("a negative count");
    const least = Math.max(1, Math.ceil((type.entryBits ?? 0) / 8));
    const more = () => {
      if (count !== undefined) return entries.length < count && (type.leadBits === undefined || this.input.present(type.leadBits));
      if (size.kind === "repeated") return entries.length === 0 || this.input.accept(Buffer.from(size.key, "hex"));
      return this.input.remaining >= least && !this.input.nextIs([size.byte]);
    };
    while (more()) {
      this.reader.index = entries.length;
      entries.push(this.value(type.entry, mayBeShort));
    }
    if (size.consumed && !this.input.accept([size.byte]) && size.required) fail("no closing byte");
    return entries;
  }
  nested(type) {
    let around = this;
    while (type.kind === "recursion" && around.struct.name !== type.name) around = around.outer;
    const struct = type.kind === "recursion" ? around.struct : this.reader.plan.structs[type.struct];
    const inner = new Scope(this.reader, struct, this);
    type.arguments?.forEach((term, i) => (inner.slots[struct.parameters[i]] = this.evaluate(term)));
    const read = () => inner.run(struct.steps);
    return type.boxed ? this.input.confined(Number(varint(this.input)), read) : read();
  }
  value(type, mayBeShort) {
    if (type.kind === "number") return number(this.input, type);
    if (type.kind === "array") return this.array(type, mayBeShort);
    if (type.kind === "text" || type.kind === "bytes") return this.bytes(type, mayBeShort).toString("hex");
    if (type.kind !== "float") return this.nested(type);
    const name = `read${type.bits === 32 ? "Float" : "Double"}${type.bigEndian ? "BE" : "LE"}`;
    return this.input.take(type.bits / 8)[name]();
  }
  field({ name, type, slot, scramble, leadBits }) {
    let value = this.value(type, leadBits !== undefined);
    if (scramble) value = BigInt.asIntN(64, BigInt.asUintN(type.bits, this.evaluate(scramble.read, value)));
    this.fields[name] = value;
    if (slot === undefined) return;
    this.slots[slot] = type.kind === "number" ? value : value.length > 12 ? -1n : BigInt(`0x${value.length / 2}${value}`);
  }
  keyed({ entries, protobuf }) {
    const { input } = this;
    const unread = new Set(entries);
    while (input.remaining > 0) {
      const entry = [...unread].find(({ key }) => input.accept(Buffer.from(key, "hex")));
      if (unread.delete(entry)) {
        this.field(entry.field);
        continue;
      }
      if (!protobuf) return;
      const start = input.at;
      const wireType = Number(varint(input) & 7n);
      if (wireType === 0) varint(input);
      else input.take(wireType === 2 ? Number(varint(input)) : ({ 1: 8, 5: 4 }[wireType] ?? -1));
      this.fields.unknownEntries = (this.fields.unknownEntries ?? "") + input.bytes.toString("hex", start, input.at);
    }
  }
  inflate({ length, steps }) {
    const outer = this.input;
    const stated = length && this.evaluate(length.value);
    const { buffer, engine } = inflateSync(outer.bytes.subarray(outer.at, outer.end), { info: true });
    if (length && stated !== BigInt(buffer.length)) fail("the zlib block has another size");
    outer.take(engine.bytesWritten);
    this.reader.input = new Input(buffer);
    this.input.confined(buffer.length, () => this.run(steps));
    this.reader.input = outer;
  }
  run(steps) {
    for (const step of steps) {
      const { input } = this;
      if (!input.present(step.leadBits)) break;
      if (step.kind === "field") this.field(step);
      else if (step.kind === "pad") input.bit = Math.min(input.bit + step.bits, input.end * 8);
      else if (step.kind === "expect") input.accept(Buffer.from(step.hex, "hex")) || fail(`expected ${step.hex}`);
      else if (step.kind === "require") this.evaluate(step.condition) || fail("the layout does not fit");
      else if (step.kind === "if") this.run(this.evaluate(step.condition) ? step.then : step.else);
      else if (step.kind === "sized") input.confined(Number(this.evaluate(step.length.value)), () => this.run(step.steps));
      else if (step.kind === "zlib") this.inflate(step);
      else if (step.kind === "keyed") this.keyed(step);
      else if (step.kind === "switch") {
        const subject = this.evaluate(step.subject);
        this.run(step.cases.find(({ values }) => values.map(BigInt).includes(subject))?.steps ?? step.else);
      }
    }
    return this.fields;
  }
}

/** The fields of one of the plan's messages. `given` has the values of variables and header fields by name. */
export function read(plan, message, body, given = {}) {
  if (plan.version !== 1) fail(`plans of version ${plan.version} are not known`);
  const initial = Object.fromEntries(plan.variables.map(({ name, initial }) => [name, initial]));
  const reader = { plan, input: new Input(body), given: { ...initial, ...given }, index: 0 };
  const struct = plan.structs[message.struct];
  return new Scope(reader, struct).run(struct.steps);
}
