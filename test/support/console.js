/** Runs an action, and returns the arguments of each `console.log` that it would have made. */
export function linesLoggedBy(action) {
  const [{ log }, lines] = [console, []];
  console.log = (...line) => lines.push(line);
  try {
    action();
  } finally {
    console.log = log;
  }
  return lines;
}
