// Which fields and bytes of two packets differ, however far a change of length has moved them.
import { bytesOf, ownersOf } from "./hex.js";

const MOST_ALIGNED_PAIRS = 4_000_000;

/** Both packets' fields in order, those with one path side by side. @param {Packet} left @param {Packet} right */
export function pairFields(left, right) {
  const places = new Map(right.fields.map((field, at) => [field.path, at]));
  const inLeft = new Set(left.fields.map((field) => field.path));
  /** @type {(Field | undefined)[][]} */
  const pairs = [];
  let next = 0;
  const addOwnOfRight = (/** @type {number} */ end) => {
    for (; next < end; next++)
      if (!inLeft.has(right.fields[next].path)) pairs.push([undefined, right.fields[next]]);
  };
  for (const field of left.fields) {
    const place = places.get(field.path) ?? -1;
    addOwnOfRight(place);
    pairs.push([field, right.fields[place]]);
  }
  addOwnOfRight(right.fields.length);
  return pairs;
}

/**
 * A packet's bytes in runs, by what they are. Padding and counts go by the field that follows them.
 * @param {Packet} packet
 */
function runsOf(packet) {
  const owners = ownersOf(packet);
  /** @type {Map<string, number[]>} */
  const runs = new Map();
  let following = "";
  for (let at = owners.length - 1; at >= 0; at--) {
    const field = packet.fields[owners[at]];
    following = field?.path ?? following;
    let key = field ? field.path : `before ${following}`;
    if (at < packet.bodyStart) key = "the header";
    else if (at >= packet.bodyEnd) key = "the footer";
    else if (at >= packet.restStart) key = "the rest";
    if (!runs.has(key)) runs.set(key, []);
    runs.get(key)?.push(at);
  }
  for (const run of runs.values()) run.reverse();
  return runs;
}

/** The indexes that match, as pairs. @param {number[]} left @param {number[]} right */
function matches(left, right) {
  if (left.length === right.length)
    return left.flatMap((value, at) => (value === right[at] ? [[at, at]] : []));
  const found = [];
  let [from, leftEnd, rightEnd] = [0, left.length, right.length];
  for (; from < Math.min(leftEnd, rightEnd) && left[from] === right[from]; from++) found.push([from, from]);
  while (Math.min(leftEnd, rightEnd) > from && left[leftEnd - 1] === right[rightEnd - 1])
    found.push([--leftEnd, --rightEnd]);
  if ((leftEnd - from) * (rightEnd - from) > MOST_ALIGNED_PAIRS) return found;
  const middle = longestCommon(left.slice(from, leftEnd), right.slice(from, rightEnd));
  return found.concat(middle.map((pair) => pair.map((at) => from + at)));
}

/** @param {number[]} left @param {number[]} right */
function longestCommon(left, right) {
  const width = right.length + 1;
  const lengths = new Uint16Array((left.length + 1) * width);
  const from = (/** @type {number} */ i, /** @type {number} */ j) => lengths[i * width + j];
  for (let i = left.length - 1; i >= 0; i--)
    for (let j = right.length - 1; j >= 0; j--)
      lengths[i * width + j] =
        left[i] === right[j] ? from(i + 1, j + 1) + 1 : Math.max(from(i + 1, j), from(i, j + 1));
  const found = [];
  for (let i = 0, j = 0; i < left.length && j < right.length; ) {
    if (left[i] === right[j]) found.push([i++, j++]);
    else if (from(i + 1, j) >= from(i, j + 1)) i++;
    else j++;
  }
  return found;
}

/** For each of two packets, the bytes that the other has too. @param {Packet} left @param {Packet} right */
export function sharedBytes(left, right) {
  const [leftBytes, rightBytes] = [bytesOf(left), bytesOf(right)];
  /** @type {Set<number>[]} */
  const shared = [new Set(), new Set()];
  const rightRuns = runsOf(right);
  for (const [key, own] of runsOf(left)) {
    const other = rightRuns.get(key) ?? [];
    const values = [own.map((at) => leftBytes[at]), other.map((at) => rightBytes[at])];
    for (const [i, j] of matches(values[0], values[1])) {
      shared[0].add(own[i]);
      shared[1].add(other[j]);
    }
  }
  return shared;
}
