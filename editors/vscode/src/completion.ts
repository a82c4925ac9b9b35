/** Snippets, offered only where they fit, and completion over a selected placeholder. */

import {
  CompletionItem,
  CompletionItemKind,
  type Disposable,
  languages,
  type Position,
  Range,
  SnippetString,
  type TextDocument,
  window,
} from "vscode";
import type { Middleware } from "vscode-languageclient/node";
import pageTemplates from "../snippets/folio.json";
import manifestTemplates from "../snippets/mesh-manifest.json";
import { FOLIO, LANGUAGES, MANIFEST } from "./claims";

interface Snippet {
  description: string;
  body: string[];
  isFileTemplate?: boolean;
}

/** By language and by the word to type. VS Code would offer them anywhere, even inside a value. */
const SNIPPETS: Record<string, Record<string, Snippet>> = {
  [FOLIO]: { kernel: pageTemplates["Kernel page"], plan: pageTemplates["Fusion plan"] },
  [MANIFEST]: {
    program: manifestTemplates.Program,
    periodic: {
      description: "Issue a batch of tasks at a fixed rate",
      body: ['policy = "periodic"', "hz = ${1:60}"],
    },
  },
};

const ONE_WORD = /^\s*\w*\s*$/;

export function offerSnippets(): Disposable {
  return languages.registerCompletionItemProvider(LANGUAGES, {
    provideCompletionItems: snippetsAt,
  });
}

function snippetsAt(document: TextDocument, { line }: Position): CompletionItem[] {
  if (!ONE_WORD.test(document.lineAt(line).text)) return [];
  const isBlank = hasNothingBut(line, document);
  return Object.entries(SNIPPETS[document.languageId] ?? {})
    .filter(([, snippet]) => isBlank || !snippet.isFileTemplate)
    .map(([word, { description, body }]) => {
      const item = new CompletionItem({ label: word, description }, CompletionItemKind.Snippet);
      item.insertText = new SnippetString(body.join("\n"));
      return item;
    });
}

/** Whether every other line is empty or a comment. */
function hasNothingBut(line: number, document: TextDocument): boolean {
  for (let other = 0; other < document.lineCount; other++) {
    if (other !== line && !/^\s*(#|$)/.test(document.lineAt(other).text)) return false;
  }
  return true;
}

/** A selected placeholder is about to be replaced, so it must not narrow the choices. */
export const completeOverSelection: Middleware["provideCompletionItem"] = async (
  document,
  position,
  context,
  token,
  next,
) => {
  const selection = window.activeTextEditor?.selection;
  if (!selection?.isSingleLine || selection.isEmpty || !selection.end.isEqual(position)) {
    return next(document, position, context, token);
  }
  const answer = await next(document, selection.start, context, token);
  for (const item of Array.isArray(answer) ? answer : (answer?.items ?? [])) {
    const own = item.range && "replacing" in item.range ? item.range.replacing : item.range;
    const replaced = own?.union(selection) ?? selection;
    item.range = replaced;
    item.filterText = document.getText(new Range(replaced.start, position));
  }
  return answer;
};
