'use strict';

/**
 * Orders two cells of one column. A cell with no figure comes last either way.
 * @param {HTMLElement} a
 * @param {HTMLElement} b
 * @param {number} direction 1 for rising, -1 for falling.
 * @return {number}
 */
function compareCells(a, b, direction) {
  if (!a.classList.contains('figure')) {
    return direction * a.textContent.localeCompare(b.textContent, 'en', {numeric: true});
  }
  if (!a.dataset.key || !b.dataset.key) return Number(!a.dataset.key) - Number(!b.dataset.key);
  return direction * (Number(a.dataset.key) - Number(b.dataset.key));
}

/** @param {HTMLTableElement} table */
function makeSortable(table) {
  const headers = Array.from(table.tHead.rows[0].cells);
  const body = table.tBodies[0];
  headers.forEach((header, column) => header.addEventListener('click', () => {
    const direction = header.getAttribute('aria-sort') === 'ascending' ? -1 : 1;
    for (const other of headers) other.removeAttribute('aria-sort');
    header.setAttribute('aria-sort', direction === 1 ? 'ascending' : 'descending');
    const rows = Array.from(body.rows);
    rows.sort((a, b) => compareCells(a.cells[column], b.cells[column], direction));
    body.append(...rows);
  }));
}

/**
 * Adds a box that keeps the rows in which every typed word is found.
 * @param {HTMLTableElement} table
 */
function makeFilterable(table) {
  const box = document.createElement('input');
  box.type = 'search';
  box.placeholder = 'Filter';
  box.setAttribute('aria-label', 'Filter the rows');
  box.addEventListener('input', () => {
    const words = box.value.toLowerCase().split(/\s+/);
    for (const row of table.tBodies[0].rows) {
      const text = Array.from(row.cells, (cell) => cell.textContent).join(' ').toLowerCase();
      row.hidden = !words.every((word) => text.includes(word));
    }
  });
  table.parentElement.before(box);
}

for (const table of document.querySelectorAll('table')) {
  makeSortable(table);
  if (table.tBodies[0].rows.length > 1) makeFilterable(table);
}
