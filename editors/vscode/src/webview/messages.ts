export interface ToPage {
  svg: string;
  isCurrent: boolean;
  /** What the picture is of. The page stores it, and VS Code hands it back after a reload. */
  subject: unknown;
}

export type FromPage = { kind: "width"; width: number } | { kind: "jump"; target: number };
