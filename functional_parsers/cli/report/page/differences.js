"use strict";
// Where two texts differ: first by lines, and then by words within the lines that changed.

const MAX_TABLE = 4e6; // pairs of pieces; beyond it, all between the common ends counts as changed
const LINES = /[^\n]*\n|[^\n]+/g;
// A joined emoji is one piece, since a mark inside it can't be seen.
const LETTERS = /\p{RI}{2}|[^](?:[\p{M}\p{EMod}]|(?<=[\p{ExtPict}\p{EMod}\ufe0f])\u200d\p{ExtPict})*/gu;
const WORDS = new RegExp(`[A-Za-z\u00c0-\u024f]+|\\d+|${LETTERS.source}`, "gu");

/** Two lists of pieces as runs of [one's text, the other's text, whether they are the same]. */
function aligned(one, other) {
  const shortest = Math.min(one.length, other.length);
  let head = 0;
  let tail = 0;
  while (head < shortest && one[head] === other[head]) head++;
  while (tail < shortest - head && one.at(-1 - tail) === other.at(-1 - tail)) tail++;
  const runs = [];
  function add(left, right, same) {
    const last = runs.at(-1);
    if (last?.[2] === same) [last[0], last[1]] = [last[0] + left, last[1] + right];
    else if (left || right) runs.push([left, right, same]);
  }
  const [a, b] = [one, other].map((pieces) => pieces.slice(head, pieces.length - tail));
  const [start, end] = [one.slice(0, head).join(""), one.slice(one.length - tail).join("")];
  add(start, start, true);
  if (a.length * b.length > MAX_TABLE) add(a.join(""), b.join(""), false);
  else for (const step of edits(a, b)) add(...step);
  add(end, end, true);
  return runs;
}

/** The fewest edits from a to b. Replacing is one edit, so a grid's cells stay in their places. */
function* edits(a, b) {
  const width = b.length + 1;
  const cost = new Uint32Array((a.length + 1) * width);
  const both = (i, j) => cost[(i + 1) * width + j + 1] + (a[i] === b[j] ? 0 : 1);
  for (let i = a.length; i >= 0; i--) {
    for (let j = b.length; j >= 0; j--) {
      const at = i * width + j;
      const isEdge = i === a.length || j === b.length;
      cost[at] = isEdge ? a.length - i + b.length - j : Math.min(both(i, j), cost[at + width] + 1, cost[at + 1] + 1);
    }
  }
  for (let i = 0, j = 0; i < a.length || j < b.length; ) {
    const at = i * width + j;
    if (i < a.length && j < b.length && cost[at] === both(i, j)) yield [a[i], b[j], a[i++] === b[j++]];
    else if (i < a.length && cost[at] === cost[at + width] + 1) yield [a[i++], "", false];
    else yield ["", b[j++], false];
  }
}

/** The runs of two texts, or null if they have so little in common that marks would be noise. */
function differences(one, other) {
  const by = (pattern, a, b) => aligned(a.match(pattern) ?? [], b.match(pattern) ?? []);
  const shared = (runs) => runs.reduce((sum, [text, , same]) => sum + (same ? text.length : 0), 0);
  function byLetters([a, b, same]) {
    const runs = same || a.length + b.length > 200 ? [] : by(LETTERS, a, b);
    return runs.length && 2 * shared(runs) > Math.max(a.length, b.length) ? runs : [[a, b, same]];
  }
  const runs = by(LINES, one, other)
    .flatMap(([a, b, same]) => (same ? [[a, b, same]] : by(WORDS, a, b)))
    .flatMap(byLetters);
  const isSubtle = /[^\x21-\x7e]/.test(one + other) && (one + other).match(LETTERS).length < 8;
  return isSubtle || 3 * shared(runs) >= Math.min(one.length, other.length) ? runs : null;
}
