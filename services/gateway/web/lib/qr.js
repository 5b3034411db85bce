// QR codes (ISO/IEC 18004): bytes, error correction level M, versions 1 to 20.

/** By version: the correction words in each block, and the number of blocks. */
const CORRECTION_WORDS = [0, 10, 16, 26, 18, 24, 16, 18, 22, 22, 26, 30, 22, 22, 24, 24, 28, 28, 26, 26, 26];
const BLOCKS = [0, 1, 1, 1, 2, 2, 4, 4, 4, 5, 5, 5, 8, 9, 9, 10, 10, 11, 13, 14, 16];

/** @type {((x: number, y: number) => number)[]} A module is inverted where its mask gives 0. */
const MASKS = [
  (x, y) => (x + y) % 2,
  (_, y) => y % 2,
  (x) => x % 3,
  (x, y) => (x + y) % 3,
  (x, y) => (Math.floor(x / 3) + Math.floor(y / 2)) % 2,
  (x, y) => ((x * y) % 2) + ((x * y) % 3),
  (x, y) => (((x * y) % 2) + ((x * y) % 3)) % 2,
  (x, y) => (((x + y) % 2) + ((x * y) % 3)) % 2,
];

/** Rows of modules: 1 is dark, 0 light, and `FREE` still to be filled with data. @typedef {number[][]} Grid */
const FREE = -1;

/**
 * @param {string} text
 * @returns {Grid | null} Null for more than 666 bytes.
 */
export function qrCode(text) {
  const bytes = [...new TextEncoder().encode(text)];
  for (let version = 1; version < BLOCKS.length; version += 1) {
    const room =
      frame(version, 0)
        .flat()
        .filter((module) => module === FREE).length >> 3;
    const capacity = room - CORRECTION_WORDS[version] * BLOCKS[version];
    const bits = `0100${binary(bytes.length, version < 10 ? 8 : 16)}${bytes.map(octet).join("")}0000`;
    if (bits.length > capacity * 8) continue;

    const padded = bits.padEnd(capacity * 8, "1110110000010001");
    const words = Array.from({ length: capacity }, (_, at) => parseInt(padded.slice(at * 8, at * 8 + 8), 2));
    const stream = interleaved(words, version).map(octet).join("");
    const grids = MASKS.map((mask, number) => filled(frame(version, number), stream, mask));
    const penalties = grids.map(penalty);
    return grids[penalties.indexOf(Math.min(...penalties))];
  }
  return null;
}

/** Everything but the data. @param {number} version @param {number} mask @returns {Grid} */
function frame(version, mask) {
  const size = 17 + 4 * version;
  const grid = Array.from({ length: size }, () => Array(size).fill(FREE));
  /** Squares within squares, dark or light from the centre out. @type {(x: number, y: number, rings: number[]) => void} */
  const target = (centreX, centreY, rings) => {
    grid.forEach((row, y) => {
      row.forEach(
        (module, x) => (row[x] = rings[Math.max(Math.abs(x - centreX), Math.abs(y - centreY))] ?? module),
      );
    });
  };
  for (const [x, y] of [
    [3, 3],
    [size - 4, 3],
    [3, size - 4],
  ])
    target(x, y, [1, 1, 0, 1, 0]);

  const gaps = version === 1 ? 0 : Math.floor(version / 7) + 1;
  const step = 2 * Math.ceil((size - 13) / gaps / 2);
  const centres = [6, ...Array.from({ length: gaps }, (_, index) => size - 7 - index * step)];
  for (const x of centres) for (const y of centres) if (grid[y][x] === FREE) target(x, y, [1, 0, 1]);

  for (let at = 8; at < size - 8; at += 1) grid[6][at] = grid[at][6] = (at + 1) % 2;
  grid[size - 8][8] = 1;

  const format = withCheckBits(mask, 0x537, 10) ^ 0x5412;
  for (let index = 0; index < 15; index += 1) {
    const bit = (format >> index) & 1;
    if (index < 8) grid[index < 6 ? index : index + 1][8] = grid[8][size - 1 - index] = bit;
    else grid[8][index === 8 ? 7 : 14 - index] = grid[size - 15 + index][8] = bit;
  }
  for (let index = 0; version >= 7 && index < 18; index += 1) {
    const [far, near] = [size - 11 + (index % 3), Math.floor(index / 3)];
    grid[near][far] = grid[far][near] = (withCheckBits(version, 0x1f25, 12) >> index) & 1;
  }
  return grid;
}

/**
 * Lays the bits in columns of two, up and down by turns from the bottom right.
 * @param {Grid} grid
 * @param {string} bits
 * @param {(x: number, y: number) => number} mask
 */
function filled(grid, bits, mask) {
  const last = grid.length - 1;
  let next = 0;
  for (let right = last, upwards = true; right > 0; right -= right === 8 ? 3 : 2, upwards = !upwards) {
    for (let step = 0; step <= last; step += 1) {
      const y = upwards ? last - step : step;
      for (const x of [right, right - 1]) {
        if (grid[y][x] === FREE) grid[y][x] = Number(bits[next++] === "1") ^ Number(mask(x, y) === 0);
      }
    }
  }
  return grid;
}

/** Splits the words into blocks, protects each, and deals them out. @param {number[]} words @param {number} version */
function interleaved(words, version) {
  const rest = [...words];
  const blocks = [];
  for (let left = BLOCKS[version]; left > 0; left -= 1)
    blocks.push(rest.splice(0, Math.floor(rest.length / left)));
  /** @param {number[][]} rows */
  const dealt = (rows) =>
    rows[rows.length - 1].flatMap((_, at) => rows.flatMap((row) => row.slice(at, at + 1)));
  return [...dealt(blocks), ...dealt(blocks.map((block) => reedSolomon(block, CORRECTION_WORDS[version])))];
}

/** @param {number[]} block @param {number} count */
function reedSolomon(block, count) {
  let generator = [1];
  for (let root = 1; generator.length <= count; root = times(root, 2)) {
    generator = [...generator, 0].map((term, at, terms) => term ^ times(terms[at - 1] ?? 0, root));
  }
  const remainder = [...block, ...Array(count).fill(0)];
  block.forEach((_, start) => {
    const factor = remainder[start];
    generator.forEach((term, at) => (remainder[start + at] ^= times(term, factor)));
  });
  return remainder.slice(block.length);
}

/** Multiplication in the field of 256 elements. @param {number} a @param {number} b */
function times(a, b) {
  let product = 0;
  for (; b > 0; b >>= 1, a = (a << 1) ^ (a & 0x80 ? 0x11d : 0)) if (b & 1) product ^= a;
  return product;
}

/** @param {number} value @param {number} generator @param {number} count */
function withCheckBits(value, generator, count) {
  let rest = value << count;
  for (let shift = 5; shift >= 0; shift -= 1) if (rest >> (count + shift)) rest ^= generator << shift;
  return (value << count) | rest;
}

/** How hard a grid is to scan: long runs, false finder patterns, blots, and uneven shade. @param {Grid} grid */
function penalty(grid) {
  const columns = grid.map((_, x) => grid.map((row) => row[x]));
  const lines = [...grid, ...columns].map((line) => line.join("")).join(" ");
  const runs = (lines.match(/0{5,}|1{5,}/g) ?? []).reduce((sum, run) => sum + run.length - 2, 0);
  const finders = lines.match(/(?=00001011101|10111010000)/g)?.length ?? 0;
  const blots = grid.flatMap((row, y) =>
    row.filter((module, x) =>
      [row[x + 1], grid[y + 1]?.[x], grid[y + 1]?.[x + 1]].every((near) => near === module),
    ),
  );
  const shade = grid.flat().filter(Boolean).length / grid.length ** 2;
  return runs + 40 * finders + 3 * blots.length + 10 * Math.floor(Math.abs(shade - 0.5) * 20);
}

/** @param {number} value @param {number} width */
function binary(value, width) {
  return value.toString(2).padStart(width, "0");
}

/** @param {number} value */
function octet(value) {
  return binary(value, 8);
}
