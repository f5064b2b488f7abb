// npm's tetris-fumen, for `fumen.rs` to compare with. It prints a line of JSON for each fumen:
// for this many random ones if it is given a number, and otherwise for each code on standard input.

import fs from "node:fs";
import { Field, decoder, encoder } from "tetris-fumen";

const PIECES = [..."IJLOSTZ"];
const ROTATIONS = ["spawn", "right", "reverse", "left"];
const COMMENTS = ["", "TSD", "100% & more?", "開幕 DT砲 🙂", "#not a quiz", "a\nb", "x".repeat(300)];

let state = 1;
function below(bound) {
  state = (Math.imul(state, 1103515245) + 12345) >>> 0;
  return (state >>> 8) % bound;
}

function pick(list) {
  return list[below(list.length)];
}

function randomField() {
  const row = () => {
    const emptyCells = pick(["", "_", "________"]);
    return Array.from({ length: 10 }, () => pick([...PIECES, "X", ...emptyCells])).join("");
  };
  return Field.create(Array.from({ length: below(24) }, row).join(""), row());
}

function randomPiece(type) {
  for (;;) {
    const piece = { type, rotation: pick(ROTATIONS), x: below(10), y: below(23) };
    if (Field.create().canFill(piece)) {
      return piece;
    }
  }
}

function randomFumen() {
  const pages = [];
  // What a player could see, so that most pieces follow the quiz.
  let inSight = [];
  for (let count = 1 + below(pick([3, 20, 150])); count > 0; count -= 1) {
    const page = { flags: { lock: below(8) > 0, mirror: below(10) === 0, rise: below(10) === 0 } };
    if (below(pages.length === 0 ? 2 : 40) === 0) {
      page.field = randomField();
    }
    const luck = below(12);
    if (luck === 0) {
      page.comment = pick(COMMENTS);
    } else if (luck === 1) {
      const held = pick(["", pick(PIECES)]);
      const queue = Array.from({ length: 1 + below(12) }, () => pick(PIECES));
      page.comment = `#Q=[${held}](${queue[0]})${queue.slice(1).join("")}`;
      inSight = [...held, ...queue];
    }
    if (below(6) > 0) {
      const [next] = inSight.splice(below(2), 1);
      page.operation = randomPiece(next ?? pick(PIECES));
    }
    pages.push(page);
  }
  return encoder.encode(pages);
}

function describe(page) {
  const rows = page.field.str({ reduced: true, garbage: false }).replaceAll("_", ".").replaceAll("X", "G");
  const piece = page.operation && {
    letter: page.operation.type,
    turns: ROTATIONS.indexOf(page.operation.rotation),
    cells: page.mino().positions().map(({ x, y }) => [x, y]).sort((a, b) => a[0] - b[0] || a[1] - b[1]),
  };
  return { rows: rows.split("\n").filter(Boolean), piece: piece ?? null, locks: page.flags.lock, comment: page.comment };
}

const count = Number(process.argv[2]);
const codes = count ? Array.from({ length: count }, randomFumen) : fs.readFileSync(0, "utf8").split("\n");
for (const code of codes) {
  console.log(JSON.stringify({ code, pages: decoder.decode(code).map(describe) }));
}
