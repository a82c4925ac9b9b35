const { languages, Range, TextEdit } = require("vscode");

exports.activate = () => {
  languages.registerDocumentFormattingEditProvider(["toml", { pattern: "**/*.toml" }], {
    provideDocumentFormattingEdits: (document) => [
      TextEdit.replace(
        new Range(0, 0, document.lineCount, 0),
        document.getText().replaceAll("= [", "= [\n"),
      ),
    ],
  });
};
