// The grid of scores. An edit says what its row showed, and is sent again until the server says that it has it: a run
// may be cut short by the next key, or the connection may be down. Until then its row is marked, and afterwards the
// browser holds nothing of it.

const [FIRST_WAIT, LONGEST_WAIT] = [2000, 8000]; // milliseconds before sending again
const newId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(16);

const make = (tag, properties, ...children) => {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
};

const said = row => ({
  goals: row.goals.map(box => (box.value === "" ? null : Number(box.value))),
  status: row.status.value,
  date: row.date.value,
  kickOff: row.kickOff.value,
  ground: row.ground.value,
});

function buildRow(line, grid) {
  const name = `${line.home} v ${line.away}`;
  const goals = [line.home, line.away].map(team =>
    make("input", {className: "goals", inputMode: "numeric", maxLength: 3, ariaLabel: `${name}: goals of ${team}`}),
  );
  const date = make("input", {type: "date", min: "1850-01-01", max: "2200-01-01", ariaLabel: `${name}: date`});
  const status = make("select", {ariaLabel: `${name}: status`});
  const kickOff = make("input", {className: "time", placeholder: "Kick-off", maxLength: 20, ariaLabel: `${name}: kick-off`});
  const ground = make("input", {placeholder: "Ground", maxLength: 100, ariaLabel: `${name}: ground`});
  const note = make("small");
  const element = make(
    "div",
    {className: "match"},
    make("span", {className: "home"}, grid.shortNames.get(line.home) ?? line.home),
    make("span", {className: "score"}, goals[0], "–", goals[1]),
    make("span", {className: "away"}, grid.shortNames.get(line.away) ?? line.away),
    make("span", {className: "more"}, date, status, note),
    make("span", {className: "where"}, kickOff, ground),
  );
  const row = {element, goals, date, kickOff, ground, status, note, match: line.match};
  // All that is typed during one stay in a row is one step in the history.
  element.addEventListener("focusin", event => {
    if (!element.contains(event.relatedTarget)) endBurst(row, grid);
  });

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
  kickOff.onchange = ground.onchange = () => sendIfWhole(row, grid);
  status.onchange = () => {
    if (status.value === "postponed") date.value = "";
    endBurst(row, grid);
    send(row, grid, said(row));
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

function endBurst(row, grid) {
  if (grid.pending.has(row.match) || isUnfinished(row)) return;
  row.burst = null;
}

// At its first key, a burst notes what the row showed.
function burstOf(row) {
  const {seen, goals, status, date, kickOff, ground} = row.line;
  return (row.burst ??= {id: newId(), seen, before: {goals: goals ?? [null, null], status, date, kickOff, ground}});
}

const isUnfinished = row => row.element.matches(".half-typed, .refused");

function sendIfWhole(row, grid) {
  const {before} = burstOf(row);
  const isHalfTyped = row.goals.filter(box => box.value === "").length === 1;
  const isRefused = row.goals.some(box => Number(box.value) > grid.mostGoals);
  // The digits on the way to a refused number have counted, so the row goes back to what it was.
  if (isRefused) send(row, grid, before);
  else if (!isHalfTyped) send(row, grid, said(row));
  row.element.classList.toggle("half-typed", isHalfTyped && !isRefused);
  row.element.classList.toggle("refused", isRefused);
}

function send(row, grid, wanted) {
  row.element.classList.remove("half-typed", "refused");
  row.element.classList.add("sending");
  const {id: burst, seen} = burstOf(row);
  grid.pending.set(row.match, {id: newId(), burst, match: row.match, seen, ...wanted});
  flush(grid);
}

// Each wait is longer, since sending cuts short a run that may be about to confirm. On another page it waits for Results.
function flush(grid, wait = FIRST_WAIT) {
  clearTimeout(grid.timer);
  grid.timer = null;
  if (!markUnsaved(grid)) return;
  grid.send("edits", [...grid.pending.values()]);
  grid.timer = setTimeout(flush, wait, grid, Math.min(2 * wait, LONGEST_WAIT));
}

function markUnsaved(grid) {
  const isSending = grid.pending.size > 0 && grid.element.isConnected;
  document.body.classList.toggle("touchline-sending", isSending);
  window.onbeforeunload = isSending ? event => event.preventDefault() : null;
  return isSending;
}

function fill(row, line, dated) {
  row.line = line;
  const options = JSON.stringify(line.options);
  if (row.options !== options) row.status.replaceChildren(...line.options.map(([value, label]) => new Option(label, value)));
  row.options = options;
  row.status.value = line.status;
  row.goals.forEach((box, side) => {
    const goals = String(line.goals?.[side] ?? "");
    if (box.value !== goals) box.value = goals;
  });
  for (const name of ["date", "kickOff", "ground"]) {
    if (!row[name].matches(":focus")) row[name].value = line[name];
  }
  row.date.hidden = !dated;
  row.note.textContent = line.note;
  row.element.dataset.state = line.state;
}

// Rows that stay are never moved, since that would take the cursor out of them.
function arrange(grid, data) {
  const matches = new Set(data.lines.map(line => line.match));
  const stays = row => grid.view === data.view && matches.has(row.match);
  grid.rows.filter(row => !stays(row)).forEach(row => row.element.remove());
  grid.rows = grid.rows.filter(stays);
  grid.view = data.view;
  for (const line of data.lines.filter(line => !grid.rows.some(row => row.match === line.match))) {
    const row = buildRow(line, grid);
    fill(row, line, data.dated);
    grid.rows.push(row);
  }
  for (const row of grid.rows.filter(row => row.element.parentNode !== grid.element)) grid.element.append(row.element);
}

export default function ({parentElement, data, setTriggerValue}) {
  // It is the tab's, so that an edit on its way outlasts the redrawing of the page.
  const grid = ((window.touchlineGrids ??= {})[data.league] ??= {rows: [], pending: new Map()});
  Object.assign(grid, {send: setTriggerValue, keepsScore: data.keepsScore, mostGoals: data.mostGoals});
  grid.element = parentElement.querySelector(".grid");
  grid.element.classList.toggle("detailed", data.detailed);
  grid.shortNames = new Map(Object.entries(data.shortNames));
  for (const [match, edit] of grid.pending) {
    if (data.taken.includes(edit.id)) grid.pending.delete(match);
  }
  if (markUnsaved(grid) && !grid.timer) flush(grid);

  arrange(grid, data);
  for (const row of grid.rows) {
    const line = data.lines.find(line => line.match === row.match);
    const isUnsaved = grid.pending.has(row.match) || line.isAsked;
    row.element.classList.toggle("sending", isUnsaved);
    if (!isUnfinished(row) && !isUnsaved) fill(row, line, data.dated);
  }
}
