import { isCollection, isMap, isScalar, isSeq, parseDocument, type ToStringOptions } from "yaml";
import { indentOf, type Splice } from "./splice.ts";

/** A path that leads through an alias or a `<<` is left alone. */
export function spliceYaml(text: string, splice: Splice): string {
  const document = parseDocument(text, { merge: false, stringKeys: true });
  if (document.errors.length > 0) return text;
  const style = styleOf(text);
  const before = document.toString(style);
  const key = splice.path.at(-1);
  const isBlank = !isCollection(document.contents);
  if (isBlank && splice.op !== "remove") {
    document.contents = null;
    document.commentBefore = document.comment = null;
    document.set(key, splice.value);
    return `${text.replace(/[^\n]$/, "$&\n")}${document.toString({ ...style, directives: false })}`;
  }
  const parent = document.getIn(splice.path.slice(0, -1), true);
  if (!isMap(parent) && !isSeq(parent)) return text;
  if (splice.op === "remove") parent.delete(key);
  else if (splice.op === "insert" && isSeq(parent)) {
    parent.items.splice(Number(key), 0, document.createNode(splice.value));
  } else {
    const [old, node] = [parent.get(key, true), document.createNode(splice.value)];
    // A scalar that is changed in place keeps its comments and its quotes.
    if (isScalar(old) && isScalar(node) && typeof old.value === typeof node.value) old.value = node.value;
    else parent.set(key, Object.assign(node, isScalar(old) && { comment: old.comment }));
    if (isScalar(old)) old.minFractionDigits = undefined;
  }
  return keepingUntouchedLines(text, before, document.toString(style));
}

function styleOf(text: string): ToStringOptions {
  return {
    indent: indentOf(text).length,
    indentSeq: !/^( *)[^\s#-].*:\n\1- /m.test(text),
    flowCollectionPadding: /: \[ /.test(text) || (!/: \[\S/.test(text) && /: \{ /.test(text)),
    lineWidth: 0,
    verifyAliasOrder: false,
  };
}

/** The library tidies spacing as it prints. Where its lines match the file's one for one, the file's own are kept. */
function keepingUntouchedLines(written: string, before: string, after: string): string {
  // Blank lines go with the line below, since the library prints at most one.
  const linesOf = (text: string): string[] => text.match(/(?:[ \t]*\n)*.+\n?/g) ?? [];
  const [own, old, next] = [linesOf(written.replace(/\s*$/, "\n")), linesOf(before), linesOf(after)];
  const margins = (lines: string[]) => lines.map((line) => /^ *(?=[^\s#])/m.exec(line)?.[0]).join();
  if (margins(own) !== margins(old)) return after;
  let head = 0;
  while (head < old.length && old[head] === next[head]) head++;
  let tail = 0;
  while (tail < Math.min(old.length, next.length) - head && old.at(-1 - tail) === next.at(-1 - tail)) tail++;
  return [...own.slice(0, head), ...next.slice(head, next.length - tail), ...own.slice(own.length - tail)].join("");
}
