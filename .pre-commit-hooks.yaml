- id: walklens-check
  name: walklens check
  description: Check mesh manifests, folio dumps and kernel schedules.
  entry: walklens check --only-claimed --with-dependants
  language: python
  files: (^|/)((program|walklens|pyproject|variants/[^/]+)\.toml|sexc\.json)$|\.(folio|dump|snap|snap\.new|c|h)$
  verbose: true  # Or a warning would never be seen.
  require_serial: true
- id: walklens-fmt
  name: walklens fmt
  description: Format mesh manifests, folio dumps and kernel schedules.
  entry: walklens fmt --only-claimed
  language: python
  files: (^|/)(program|variants/[^/]+)\.toml$|\.(folio|dump)$
  require_serial: true
