// A click on a table's heading sorts its rows, by each cell's `data-value` or else its text.
window.sortTable ??= event => {
  const heading = event.target.closest?.(".league thead th");
  if (!heading) return;
  const table = heading.closest("table");
  const value = row => {
    const cell = row.cells[heading.cellIndex];
    return cell.dataset.value ?? cell.firstChild?.textContent ?? "";
  };
  const compare = (one, other) =>
    Number(value(one)) - Number(value(other)) || value(one).localeCompare(value(other), "en", { numeric: true });
  const descending = heading.ariaSort !== "descending";
  const rows = [...table.tBodies[0].rows].sort(compare);
  table.tBodies[0].append(...(descending ? rows.reverse() : rows));
  table.classList.add("sorted");
  for (const other of heading.parentElement.cells) other.ariaSort = null;
  heading.ariaSort = descending ? "descending" : "ascending";
};
document.addEventListener("click", window.sortTable);
