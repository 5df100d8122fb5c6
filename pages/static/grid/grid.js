// The grid of scores. A change to a row is sent again with each later one until the server says that it has it,
// since Streamlit drops a run when the next key is pressed before it ends.

const make = (tag, properties, ...children) => {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
};

const said = row => ({
  goals: row.goals.map(box => (box.value === "" ? null : Number(box.value))),
  status: row.status.value,
  date: row.date.value,
});

function buildRow(line, grid) {
  const name = `${line.home} v ${line.away}`;
  const goals = [line.home, line.away].map(team =>
    make("input", {className: "goals", inputMode: "numeric", maxLength: 3, ariaLabel: `${name}: goals of ${team}`}),
  );
  const date = make("input", {type: "date", min: "1850-01-01", max: "2200-01-01", ariaLabel: `${name}: date`});
  const status = make("select", {ariaLabel: `${name}: status`});
  const note = make("small");
  const element = make(
    "div",
    {className: "match"},
    make("span", {className: "home"}, grid.shortNames.get(line.home) ?? line.home),
    make("span", {className: "score"}, goals[0], "–", goals[1]),
    make("span", {className: "away"}, grid.shortNames.get(line.away) ?? line.away),
    make("span", {className: "more"}, date, status, note),
  );
  const row = {element, goals, date, status, note, match: line.match};

  for (const box of goals) {
    box.onfocus = () => box.select();
    box.oninput = () => {
      box.value = box.value.replace(/\D/g, "");
      if (!grid.keepsScore.includes(status.value)) status.value = "";
      sendIfWhole(row, grid);
    };
    box.onkeydown = event => moveOn(event, box, grid);
  }
  date.onchange = () => date.checkValidity() && sendIfWhole(row, grid);
  status.onchange = () => {
    if (status.value === "postponed") date.value = "";
    send(row, grid);
  };
  return row;
}

// The keys go from score to score, past the date and the status between them.
function moveOn(event, box, grid) {
  const steps = {Tab: event.shiftKey ? -1 : 1, Enter: 1, "-": 1, " ": 1, ArrowDown: 2, ArrowUp: -2};
  const boxes = grid.rows.flatMap(row => row.goals);
  const next = event.key in steps && boxes[boxes.indexOf(box) + steps[event.key]];
  if (!next) return;
  event.preventDefault();
  next.focus();
}

function sendIfWhole(row, grid) {
  const isHalfTyped = row.goals.filter(box => box.value === "").length === 1;
  row.element.classList.toggle("half-typed", isHalfTyped);
  if (!isHalfTyped) send(row, grid);
}

function send(row, grid) {
  row.element.classList.remove("half-typed");
  grid.pending.push({id: `${Date.now()}-${Math.random()}`, match: row.match, ...said(row)});
  grid.send("edits", [...grid.pending]);
}

function fill(row, line, dated) {
  const options = JSON.stringify(line.options);
  if (row.options !== options) row.status.replaceChildren(...line.options.map(([value, label]) => new Option(label, value)));
  row.options = options;
  row.status.value = line.status;
  row.goals.forEach((box, side) => {
    const goals = String(line.goals?.[side] ?? "");
    if (box.value !== goals) box.value = goals;
  });
  if (!row.date.matches(":focus")) row.date.value = line.date;
  row.date.hidden = !dated;
  row.note.textContent = line.note;
  row.element.dataset.state = line.state;
}

export default function ({parentElement, data, setStateValue}) {
  const element = parentElement.querySelector(".grid");
  const grid = (element.state ??= {rows: [], pending: []});
  grid.send = setStateValue;
  grid.keepsScore = data.keepsScore;
  grid.shortNames = new Map(Object.entries(data.shortNames));
  grid.pending = grid.pending.filter(edit => !data.taken.includes(edit.id));

  const matches = JSON.stringify(data.lines.map(line => line.match));
  if (grid.matches !== matches) {
    grid.matches = matches;
    grid.rows = data.lines.map(line => buildRow(line, grid));
    element.replaceChildren(...grid.rows.map(row => row.element));
  }
  grid.rows.forEach((row, index) => {
    const isBeingTyped = row.element.classList.contains("half-typed") || grid.pending.some(edit => edit.match === row.match);
    if (!isBeingTyped) fill(row, data.lines[index], data.dated);
  });
}
