"""Sound pages of the pass manager, in canonical form."""

PLAN = """[fusion-plan-folio]
stage=s2
walks=2

[fusion-plan-folio.passes]
walk=0 pass=lift kind=mandatory-lowering fusability=barrier
walk=1 pass=fold kind=optional fusability=fusable
walk=1 pass=tally kind=optional fusability=fusable

"""
BUDGET = "[budget-observer]\nwalks=2\npasses=3\nanalyses=0\npipelines=1\nfailures=0\n\n"
REMARKS = """[remarks]

[remarks.entries]
s2.fold missed shape @1:5 tag="p" depth=7
s2.fold applied shape @6:9

"""
CORPUS = """[remarks-corpus]

[remarks-corpus.files]
"a.vue"

[remarks-corpus.entries]
"a.vue" s2.fold missed shape @1:5 tag="p"

[remarks-corpus.explained]
"a.vue" s2.fold missed shape @1:5 reason="it is bound"

"""
REPRO = """[repro]
pipeline=s2(fold,tally)
failed-stage=s2
failed-pass=
reason=it broke
artifact-stage=source

[repro.config]
inject-panic=fold
mode=dom

[repro.artifact]
<template>
  <p>Hello</p>
</template>
"""
SAMPLES = {name: text for name, text in dict(vars()).items() if name.isupper()}
