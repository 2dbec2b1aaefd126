// Keys for rating without the pointer.

const MOVES = { ArrowLeft: -1, ArrowRight: 1, k: -1, j: 1 };

function move(view, places) {
  const { board } = view;
  if (!board?.cards.size) return;
  const cards = [...board.cards.values()];
  const from = cards.findIndex((card) => card.rule.id === view.chosen?.id);
  board.hold();
  cards[Math.max(0, Math.min(cards.length - 1, from + places))].element.focus();
}

function rate(view, type) {
  const card = view.board?.cards.get(view.chosen?.id);
  if (!card || !view.session.maySteer) return;
  card.element.focus();
  card.toggle(type);
}

export function setUpKeys(view, controls) {
  const commands = {
    l: () => rate(view, "like"),
    d: () => rate(view, "dislike"),
    n: controls.next,
    p: controls.pause,
    u: controls.undo,
  };
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.target.closest("input, select, textarea, dialog")) return;
    const command = commands[event.key.toLowerCase()];
    if (event.key in MOVES) move(view, MOVES[event.key]);
    else if (command && !event.repeat) command();
    else return;
    event.preventDefault();
  });
}
