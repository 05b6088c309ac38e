/** An editor whose code is always saved, with Reset and the versions that it has replaced. */

import { element, part } from "../dom.ts";
import type { Editor, EditorOptions, TextChange } from "./editor.ts";
import { type Entry, type Kind, replaceCode } from "./entry.ts";
import { ImportedText } from "./imported.ts";
import { action, button, listing } from "./parts.ts";
import { PlainEditor } from "./plain.ts";
import { read, watch, write } from "./store.ts";
import { versionList } from "./versions.ts";

interface DraftOptions {
  kind: Kind;
  name: string;
  original: string;
  label: string;
  verb: string;
  onRun: () => void;
  /** The learner has typed. */
  onChange: () => void;
  /** Reset, Restore, an import or another tab has put other code in the editor. */
  onReplace: () => void;
}

export class Draft {
  /** What the editor shows; undefined while that is the book's own code. */
  private shown: string | undefined;
  private readonly plain: PlainEditor;
  private editor: Editor | PlainEditor;
  private imported?: ImportedText;
  private readonly slot: HTMLElement;
  private readonly versions = element("details", { className: "ll-versions", hidden: true });
  private readonly notice = element("p", { className: "ll-note ll-imported", hidden: true });
  private readonly listVersions = versionList(this.versions, (code) => this.versionRow(code));

  constructor(
    host: HTMLElement,
    private readonly options: DraftOptions,
  ) {
    this.slot = part(host, ".ll-editor");
    this.shown = this.entry.code;
    this.editor = this.plain = new PlainEditor(this.editorOptions);
    this.slot.replaceChildren(this.plain.dom);
    this.notice.textContent = `This code came from an imported file. Read it before you press ${options.verb}.`;
    const keys = `Ctrl/⌘ + Enter: ${options.verb.toLowerCase()} · Esc, then Tab: leave`;
    const actions = part(host, ".ll-actions");
    actions.append(element("span", { className: "ll-keys", id: this.keysId }, keys));
    actions.before(this.notice);
    part(host, ".ll-feedback").after(this.versions);
    action(host, "reset", () => {
      this.save(replaceCode(this.entry, undefined));
      options.onReplace();
    });
    watch(() => this.refresh());
  }

  get entry(): Entry {
    return read(this.options.kind, this.options.name);
  }

  get code(): string {
    return this.shown ?? this.options.original;
  }

  get isOriginal(): boolean {
    return this.code === this.options.original;
  }

  save(entry: Entry): void {
    write(this.options.kind, this.options.name, entry);
  }

  /** The learner has chosen to run this code, so it is theirs from now on. */
  adopt(): void {
    this.imported = undefined;
    if (this.entry.status === "imported") this.save({ ...this.entry, status: undefined });
  }

  /** Put the editor in place of the plain box, which takes up the same room. */
  async open(): Promise<Editor | PlainEditor> {
    const loaded = await import("./editor.ts").catch(() => undefined);
    if (!loaded) {
      const text = "The editor could not be loaded, so this is a plain box. Reload to try again.";
      this.slot.after(element("p", { className: "ll-note" }, text));
      return this.plain;
    }
    const { selection } = this.plain;
    const editor = new loaded.Editor(this.editorOptions);
    this.editor = editor;
    this.slot.replaceChildren(editor.dom);
    if (selection) editor.focus(selection);
    return editor;
  }

  private get editorOptions(): EditorOptions {
    const { label, onRun } = this.options;
    const runKeys = ["Control", "Meta", "Shift"];
    const onEdit = (code: string, edit?: TextChange) => this.edited(code, edit);
    return { code: this.code, label, describedBy: this.keysId, runKeys, onEdit, onRun };
  }

  private get keysId(): string {
    return `keys-${this.options.kind}-${this.options.name}`;
  }

  private edited(text: string, edit?: TextChange): void {
    if (this.entry.status === "imported") {
      this.imported ??= new ImportedText(this.code, this.options.original);
    }
    // If another tab has saved code that this one never showed, that becomes an earlier version.
    const entry = replaceCode(this.entry, this.shown);
    this.shown = text === this.options.original ? undefined : text;
    const status = edit && this.imported?.remainsIn(text, edit) ? "imported" : undefined;
    this.save({ ...entry, code: this.shown, status });
    this.options.onChange();
  }

  private refresh(): void {
    const { code, earlier = [], status } = this.entry;
    if (code !== this.shown) {
      this.shown = code;
      this.imported = undefined;
      this.editor.replace(this.code);
      this.options.onReplace();
    }
    this.notice.hidden = status !== "imported";
    // Only the editor can tell how much of an import an edit has left.
    this.plain.field.readOnly = status === "imported";
    this.listVersions(earlier);
  }

  private versionRow(code: string): Node[] {
    const change = (entry: Entry) => {
      this.save(entry);
      this.editor.focus(); // the button that had the focus is gone
    };
    const restore = button("Restore", () => change(replaceCode(this.entry, code)));
    const discard = button("Discard", () => {
      const { earlier } = this.entry;
      if (!confirm("Discard this version for good?")) return;
      change({ ...this.entry, earlier: earlier?.filter((version) => version !== code) });
    });
    return [listing(code), restore, discard];
  }
}
