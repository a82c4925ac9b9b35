export interface ToPage {
  svg: string;
  isCurrent: boolean;
}

export type FromPage = { kind: "ready" } | { kind: "jump"; target: number };
