/** The Python editor. It is large, so it is loaded only after the page can be read. */

import {
  defaultKeymap,
  history,
  historyKeymap,
  indentLess,
  indentMore,
  isolateHistory,
} from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { EditorView, keymap, lineNumbers, type ViewUpdate } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const colours = HighlightStyle.define([
  { tag: tags.keyword, class: "ll-py-keyword" },
  { tag: [tags.number, tags.bool, tags.null], class: "ll-py-number" },
  { tag: tags.string, class: "ll-py-string" },
  { tag: tags.comment, class: "ll-py-comment" },
  { tag: tags.function(tags.definition(tags.variableName)), class: "ll-py-name" },
]);

export interface EditorOptions {
  code: string;
  label: string;
  describedBy: string;
  onEdit: (code: string, edit?: TextChange) => void;
  /** Enter calls `onRun` while one of these modifier keys is held. */
  runKeys: string[];
  onRun: () => void;
}

export interface TextChange {
  /** Maps a range of the old text to the ranges of the new text that are left of it. */
  mapRange(range: TextRange): TextRange[];
  /** Undo or Redo, which bring old text back. */
  isUndoOrRedo: boolean;
}

export type TextRange = [from: number, to: number];

export class Editor {
  private readonly view: EditorView;
  private replacing = false;
  /** Someone who is only tabbing through the page has not touched the code. */
  private touched = false;

  constructor({ code, label, describedBy, runKeys, onEdit, onRun }: EditorOptions) {
    const run = () => {
      onRun();
      return true;
    };
    this.view = new EditorView({
      doc: code,
      extensions: [
        keymap.of([
          ...runKeys.map((modifier) => ({ key: `${modifier}-Enter`, run })),
          {
            key: "Tab",
            run: (view) => this.tabIndents() && indentMore(view),
            shift: (view) => this.tabIndents() && indentLess(view),
          },
          ...defaultKeymap,
          ...historyKeymap,
        ]),
        pythonLanguage,
        syntaxHighlighting(colours),
        indentUnit.of("    "),
        indentOnInput(),
        bracketMatching(),
        history(),
        lineNumbers(),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({
          "aria-label": label,
          "aria-describedby": describedBy,
          tabindex: "0",
        }),
        EditorView.updateListener.of((update) => {
          if (update.docChanged && !this.replacing) onEdit(this.code, changeOf(update));
          if (update.transactions.some((t) => t.isUserEvent("select") || t.docChanged)) {
            this.touched = update.view.hasFocus;
          }
        }),
      ],
    });
    this.view.contentDOM.addEventListener("blur", () => {
      this.touched = false;
    });
    // The book's theme turns the page on arrow keys, and opens its search on Ctrl+K.
    this.view.dom.addEventListener("keydown", (event) => event.stopPropagation());
  }

  get dom(): HTMLElement {
    return this.view.dom;
  }

  get code(): string {
    return this.view.state.doc.toString();
  }

  /** Show other code, as one step that Undo takes back. */
  replace(code: string): void {
    this.replacing = true;
    this.view.dispatch({
      changes: { from: 0, to: this.view.state.doc.length, insert: code },
      annotations: isolateHistory.of("full"),
    });
    this.replacing = false;
  }

  focus(selection?: TextRange): void {
    if (selection) this.view.dispatch({ selection: { anchor: selection[0], head: selection[1] } });
    this.view.focus();
  }

  /** Tab indents at the start of a line or over a selection; elsewhere it moves the focus. */
  private tabIndents(): boolean {
    const { doc, selection } = this.view.state;
    const { empty, head } = selection.main;
    return this.touched && (!empty || !doc.sliceString(doc.lineAt(head).from, head).trim());
  }
}

function changeOf({ changes, transactions }: ViewUpdate): TextChange {
  return {
    isUndoOrRedo: transactions.some((one) => one.isUserEvent("undo") || one.isUserEvent("redo")),
    mapRange([from, to]) {
      const pieces: TextRange[] = [];
      changes.iterGaps((before, after, length) => {
        const [start, end] = [Math.max(from, before), Math.min(to, before + length)];
        if (start < end) pieces.push([start + after - before, end + after - before]);
      });
      return pieces;
    },
  };
}
