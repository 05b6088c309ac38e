/** The model that anywidget gives a Jupyter widget: synced traits, and messages from the kernel. */
export interface Model<Traits, Message> {
  get<Name extends keyof Traits>(name: Name): Traits[Name];
  set<Name extends keyof Traits>(name: Name, value: Traits[Name]): void;
  on(event: string, listener: Listener<Message>): void;
  off(event: string, listener: Listener<Message>): void;
  send(message: object, callbacks?: undefined, buffers?: ArrayBuffer[]): void;
  save_changes(): void;
}

export type Listener<Message> = (message: Message, buffers: DataView<ArrayBuffer>[]) => void;
