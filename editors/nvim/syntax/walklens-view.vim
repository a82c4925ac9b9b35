if exists('b:current_syntax')
  finish
endif

syntax match walklensTitle /\%1l.*/
syntax match walklensTrack /│[^│]*│/ contains=walklensSolid,walklensLight,walklensStriped,walklensClash
syntax match walklensSolid /█\+/
syntax match walklensLight /▒\+/
syntax match walklensStriped /▚\+/
syntax match walklensClash /X\+/ contained
syntax match walklensFault /✗ .*/

highlight default link walklensTitle Title
highlight default link walklensTrack Comment
highlight default link walklensSolid DiagnosticHint
highlight default link walklensLight DiagnosticInfo
highlight default link walklensStriped DiagnosticWarn
highlight default link walklensClash DiagnosticError
highlight default link walklensFault DiagnosticError

let b:current_syntax = 'walklens-view'
