if exists('b:current_syntax')
  finish
endif
let b:current_syntax = 'folio'

" Some of vize's dumps hold a template, JavaScript or Rust's debug output, and stay plain.
if expand('%:t') =~# '\v-(l1\.parse|l2\.facts|l4\.emit)\.dump$'
  finish
endif

syntax match folioNumber /\v[[:alnum:]_.-]@1<![-+]?\d+[[:alnum:]_.-]@!/
syntax match folioSpan /\v(\@|[[:alnum:]_.-]@1<!)\d+(:\d+)+/
syntax match folioConstant /\v<(true|false|null)>/
syntax match folioKey /\v[[:alnum:]_.-]@1<![[:alnum:]_.-]+\=/he=e-1 nextgroup=folioValue,folioConstant,folioCall
syntax match folioValue /\v(true>|false>)@!\a[[:alnum:]_.-]*/ contained
syntax match folioCall /\v<(js|vue\.filter|opaque|foreign|\u+)\ze\(/
syntax match folioOrigin /\v\S@1<![a-z0-9-]+\.[a-z0-9-]+ \ze(applied|missed|analysis) / nextgroup=folioRemarkKind
syntax match folioRemarkKind /\l\+/ contained
syntax match folioOp /\v^ *((ui|vue)\.[a-z-]+|attr|branch|empty|element|interpolation|close-tag|close|row|sub)\S@!/
syntax region folioString start=/"/ end=/"\|$/ contains=folioEscape
syntax match folioEscape /\v\\(u\x{4}|.)/ contained
syntax match folioSection /\v^\s*\[\l[[:alnum:]_.-]*\]\s*$/
syntax region folioVerbatim matchgroup=folioSection start=/\v^\[(repro\.artifact|projection\.text|emit-document\.text)\]$/ end=/\%$\n/
syntax sync minlines=500

highlight default link folioNumber Number
highlight default link folioSpan Comment
highlight default link folioConstant Boolean
highlight default link folioKey Identifier
highlight default link folioValue Constant
highlight default link folioCall Function
highlight default link folioOrigin Function
highlight default link folioRemarkKind Keyword
highlight default link folioOp Keyword
highlight default link folioString String
highlight default link folioEscape SpecialChar
highlight default link folioSection Title
