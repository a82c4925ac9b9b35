/** The language client, which offers less in files that other extensions own. */

import {
  type DocumentSelector,
  type DynamicFeature,
  type InitializeParams,
  LanguageClient,
  type StaticFeature,
} from "vscode-languageclient/node";
import { GUEST_PATTERNS, LANGUAGES } from "./claims";
import { CAPABILITIES } from "./protocol";

const OWN_FILES: DocumentSelector = LANGUAGES.flatMap((language) => [
  { language, scheme: "file" },
  { language, scheme: "untitled" },
]);

export const ALL_FILES: DocumentSelector = [
  ...OWN_FILES,
  ...GUEST_PATTERNS.map((pattern) => ({ pattern, scheme: "file" })),
];

/** VS Code picks one provider for each of these, or shows ours as a rival to the owner's. */
const NOT_FOR_GUESTS = /formatting|rename|completion|semanticTokens|foldingRange|documentSymbol/i;

export class Client extends LanguageClient {
  protected override fillInitializeParams(params: InitializeParams): void {
    super.fillInitializeParams(params);
    params.capabilities.experimental = CAPABILITIES;
  }

  override registerFeature(feature: StaticFeature | DynamicFeature<unknown>): void {
    if ("registrationType" in feature && NOT_FOR_GUESTS.test(feature.registrationType.method)) {
      const initialize = feature.initialize.bind(feature);
      feature.initialize = (capabilities) => {
        initialize(capabilities, OWN_FILES);
      };
    }
    super.registerFeature(feature);
  }
}
