- id: walklens-check
  name: walklens check
  description: Check mesh manifests, folio dumps and kernel schedules.
  entry: walklens check --only-claimed
  language: python
  files: &ours (^|/)program\.toml$|(^|/)variants/[^/]+\.toml$|\.folio$|\.dump$
  require_serial: true
- id: walklens-fmt
  name: walklens fmt
  description: Format mesh manifests, folio dumps and kernel schedules.
  entry: walklens fmt --only-claimed
  language: python
  files: *ours
  require_serial: true
