/** The page's own rules for `entity-wasm-inspector` win over those for `:host`, so it can move the panel. */
export const STYLES = `
:host { all: initial; position: fixed; z-index: 2147483647; top: 0; right: 0; display: flex; max-width: 100%; max-height: 100%; }
* { box-sizing: border-box; min-width: 0; }
[hidden] { display: none !important; }
.panel {
  all: initial; display: flex; flex-direction: column; flex: auto; min-width: 0; min-height: 0; direction: ltr;
  font: 12px/1.5 system-ui, sans-serif; font-variant-numeric: tabular-nums; color-scheme: dark; color: #e6e9ef;
  background: #171a21; box-shadow: 0 0 0 1px #444c5c; user-select: text; -webkit-user-select: text; cursor: default;
}
.body { width: 360px; min-width: 100%; max-width: 100%; overflow: hidden auto; overscroll-behavior: contain; scroll-padding: 40px 0 20px; }
header, details { padding: 4px 8px; }
details { border-top: 1px solid #333a47; }
summary, .collapser { font-weight: 600; cursor: pointer; }
summary { scroll-margin-bottom: 150px; }
.row[aria-expanded=true], .line:has([aria-expanded=true]) { scroll-margin-bottom: 64px; }
h3, p { margin: 0; font: inherit; overflow-wrap: anywhere; }
h3, label, .note, .range { color: #a3adbf; }
:focus-visible { outline: 2px solid #7db8ff; outline-offset: -1px; }
button, input, select {
  margin: 0; padding: 1px 6px; font: inherit; color: #e6e9ef; background: #252b36; border: 1px solid #444c5c; border-radius: 3px;
}
button { cursor: pointer; }
button[aria-pressed=true], .row[aria-selected=true] { background: #24466f; }
button[aria-disabled=true] { opacity: 0.45; cursor: default; }
input[aria-invalid] { border-color: #ff9b94; outline-color: #ff9b94; }
.collapser, button.caption, .link { padding: 0; background: none; border: none; text-align: left; }
button[aria-expanded]::before, .row[aria-expanded] .arrow::before {
  content: ''; display: inline-block; margin-right: 4px; border: 4px solid transparent; border-left: 7px solid; border-right: none;
}
button[aria-expanded=true]::before, .row[aria-expanded=true] .arrow::before { rotate: 90deg; }
.bar { display: flex; flex: none; align-items: center; gap: 4px; }
.bar > button { flex: none; }
header.bar { gap: 12px; }
.collapser, .range, .bar > h3 { margin-right: auto; }
.memory svg { display: block; width: 100%; height: 30px; padding: 2px 0; background: #10131a; }
.memory polyline { fill: none; stroke: #7db8ff; stroke-width: 1.5px; stroke-linecap: round; vector-effect: non-scaling-stroke; }
.counts { display: grid; grid-template-columns: 1fr 1fr; gap: 2px; max-height: 162px; margin-bottom: 3px; overflow: auto; }
.counts button { display: flex; align-items: center; justify-content: space-between; gap: 6px; padding-block: 0; }
.counts b { flex: none; }
.counts span, .row .title, .row .note { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.filters { align-items: end; }
.filters label { display: flex; flex: 2; flex-direction: column; }
.filters label:first-child { flex: 3; }
.filters input, .filters select, .filters button { height: 22px; }
.rows { height: clamp(108px, 18vh, 270px); margin: 4px 0; overflow: hidden auto; background: #10131a; contain: strict; }
.row { display: flex; padding: 0 4px 0 min(var(--depth) * 12px, 60%); cursor: pointer; }
.row .arrow { flex: 0 0 1.6em; text-align: right; }
.row .title { flex: none; max-width: 80%; margin-right: 8px; }
.row.disabled .title { color: #a3adbf; text-decoration: line-through; }
.rows:focus-visible .active { outline: 1px dashed #7db8ff; outline-offset: -1px; }
.top { position: sticky; top: 0; padding: 2px 0; background: #171a21; }
.top h3 { color: inherit; font-weight: 600; }
.status { position: sticky; bottom: 0; color: #ff9b94; background: #171a21; pointer-events: none; }
.line { display: flex; align-items: baseline; gap: 0 6px; padding: 1px 0 1px min(var(--depth) * 12px, 40%); }
.line .caption { flex: 0 0 max(120px - var(--depth) * 12px, 64px); overflow-wrap: anywhere; }
.line input:not([type=checkbox]) { flex: 1 1 40px; }
.line input[type=checkbox] { align-self: center; }
.line .note { overflow-wrap: anywhere; }
.line > span:empty { display: none; }
.heading .caption { color: #f0c674; font-weight: 600; }
.links { display: flex; flex: 1 1 50%; flex-wrap: wrap; gap: 0 8px; }
.link { color: #7db8ff; text-decoration: underline; overflow-wrap: anywhere; }
@media (max-width: 600px) {
  :host { top: auto; bottom: 0; max-height: 50%; }
  .body { width: 100vw; }
}
@media (pointer: coarse) {
  .panel { font-size: 13px; }
  button, input:not([type=checkbox]), select, summary, .row, .filters input, .filters select, .filters button { min-height: 30px; }
  summary, .row { line-height: 30px; }
}`;
