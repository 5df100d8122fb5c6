for (const button of document.querySelectorAll("nav button"))
  button.onclick = () => document.getElementById(button.value).scrollIntoView({ behavior: "smooth" });

function drawOutcomes(outcomes, names) {
  const labels = document.querySelectorAll("#forecast .outcomes span");
  const bars = document.querySelectorAll("#forecast .outcomes i");
  outcomes.forEach(([text, chance], index) => {
    labels[index].firstChild.textContent = `${[names[0], "Draw", names[1]][index]} `;
    labels[index].lastChild.textContent = text;
    bars[index].style.flexGrow = chance;
  });
}

function drawHeatmap(firstRow, firstColumn, cells, names) {
  const table = document.getElementById("scores"), most = Math.max(...cells.flat(), 1);
  const heading = (row, text) => row.appendChild(document.createElement("th")).append(text);
  table.replaceChildren();
  table.createCaption().append(`The chance of each score, in per cent: ${names[0]}’s goals down, ${names[1]}’s across.`);
  const top = table.insertRow();
  heading(top, "");
  cells[0].forEach((_, column) => heading(top, firstColumn + column));
  cells.forEach((chances, index) => {
    const row = table.insertRow();
    heading(row, firstRow + index);
    for (const tenths of chances) {
      const cell = row.insertCell();
      cell.append(tenths ? (tenths / 10).toFixed(1) : "");
      cell.style.background = `rgb(30 144 215 / ${0.03 + (0.67 * tenths) / most})`;
    }
  });
}

// The forecasts are listed for each home side in turn, against each of the others.
function drawMatch(pairs, home, away) {
  const [one, other] = [home.selectedIndex, away.selectedIndex];
  const names = [home.options[one].textContent, away.options[other].textContent];
  const verdict = document.getElementById("verdict");
  document.getElementById("forecast").hidden = one === other;
  if (one === other) return verdict.replaceChildren("Choose two different teams.");
  const [sentence, outcomes, firstRow, firstColumn, cells] = pairs[one * (home.length - 1) + other - (other > one)];
  verdict.replaceChildren(sentence.replace(/\{(\d)\}/g, (_, side) => names[side]));
  drawOutcomes(outcomes, names);
  drawHeatmap(firstRow, firstColumn, cells, names);
}

// On a site, the address names the two teams.
function startPickers(pairs, home, away, link) {
  const asked = new URLSearchParams(location.search);
  for (const [side, picker] of Object.entries({ home, away }))
    for (const option of picker.options) if (option.value === asked.get(side)) option.selected = true;
  window.onpageshow = () => {
    drawMatch(pairs, home, away);
    if (link) link.search = new URLSearchParams({ home: home.value, away: away.value });
  };
  home.onchange = away.onchange = () => {
    window.onpageshow();
    if (link) history.replaceState(null, "", link.search + link.hash);
  };
}

const pairs = document.getElementById("pairs"), preview = document.querySelector("[data-heatmap]");
if (pairs) startPickers(JSON.parse(pairs.textContent), ...document.querySelectorAll("#teams select"), document.getElementById("link"));
if (preview) drawHeatmap(...JSON.parse(preview.dataset.heatmap));
