if exists('b:current_syntax')
  finish
endif

syntax match meshNumber /\v[[:alnum:]_.]@1<![-+]*(0_*x\+?[[:xdigit:]_]+|[0-9_]*\.\d*([eE][-+]?\d+)?|[0-9_]+)[[:alnum:]_.]@!/
syntax keyword meshBoolean true false
syntax match meshKey /^\s*[[:alnum:]_-]\+\ze\s*=/
" Unlike TOML's, a string has no escapes and never passes the end of its line.
syntax match meshString /"[^"]*"\=/
syntax match meshComment /#.*/ contains=@Spell

highlight default link meshNumber Number
highlight default link meshBoolean Boolean
highlight default link meshKey Identifier
highlight default link meshString String
highlight default link meshComment Comment

let b:current_syntax = 'mesh-manifest'
