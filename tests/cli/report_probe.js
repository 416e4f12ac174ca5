// Loads report.html into a frame as wide as a phone, uses it, and writes down what it saw.
'use strict';

const frame = document.querySelector('iframe');
frame.addEventListener('load', () => {
  const page = frame.contentDocument;
  const table = page.querySelector('#results table');
  const rows = () => Array.from(table.tBodies[0].rows).filter((row) => !row.hidden);
  const median = Array.from(table.tHead.rows[0].cells).find((th) => th.textContent === 'median');
  const times = () => rows().map((row) => Number(row.cells[median.cellIndex].dataset.key));
  const seen = {cases: Array.from(new Set(rows().map((row) => row.cells[0].textContent)))};
  median.click();
  seen.rising = times();
  median.click();
  seen.falling = times();
  const box = page.querySelector('#results input');
  box.value = 'REFERENCE =1+1';
  box.dispatchEvent(new Event('input'));
  seen.filtered = rows().map((row) => row.cells[0].textContent);
  seen.scripts = page.scripts.length;
  seen.requests = frame.contentWindow.performance.getEntriesByType('resource').length;
  seen.overflow = page.documentElement.scrollWidth - page.documentElement.clientWidth;
  seen.paper = frame.contentWindow.getComputedStyle(page.body).backgroundColor;
  document.body.textContent =
      JSON.stringify(seen).replace(/</g, '\\u003c').replace(/>/g, '\\u003e');
});
frame.src = 'report.html';
