"""One sound, canonical sample of every stage page."""

TREE = """[l2-dump-v2]
ops=12

[l2-dump-v2.ops]
ui.component Shelf @0:200
  attr "data key"="a\\"b" @7:20
  ui.slots-object value=js("slots" @25:30) @21:31
  ui.on name="pick" mods="stop,once" handler=opaque(multi-statement "a(); b()" @40:48) @32:49
  ui.model read=js("n" @59:60) write=js("n" @59:60) @50:61
    attr element-kind="component" @50:61
  ui.if @62:120
    branch js("n" @70:71) @62:90
      ui.element g ns=svg @62:90
        ui.bind name=js("key" @73:76) value=foreign(moon "v" @79:80) @72:81
    branch @90:120
      ui.text "größer" @100:108
  ui.for source=js("xs" @130:132) value=js("x" @125:126) host-left="const x" host-await @120:190
    ui.interpolation raw-html vue.filter("x | cap" @140:147) @138:149
    empty
      ui.comment "none" @150:161
  ui.slot name="end" @190:199

"""
GRAPH = """[l3-dump-v2]
phase=scheduled

[l3-dump-v2.regions]
id=0 parent=- owner=- span=0:90
id=1 parent=0 owner=0 span=5:80
id=2 parent=1 owner=1 span=10:40
id=3 parent=1 owner=1 span=40:70

[l3-dump-v2.ops]
id=0 kind=l3.insert-node region=0 effect=- span=0:90
id=1 kind=l3.if region=1 effect=0 span=10:70
id=2 kind=l3.set-text region=2 effect=1 span=12:30
id=3 kind=l3.set-text region=3 effect=2 span=42:60

[l3-dump-v2.edges]
from=0 to=1 kind=dom-order effect=-
from=1 to=2 kind=effect-order effect=0
from=2 to=3 kind=data-dependency effect=1

[l3-dump-v2.effects]
id=0 owner=1 region=1 span=10:70
id=1 owner=2 region=1 span=12:30
id=2 owner=3 region=3 span=42:60

"""
PROVENANCE = """[l2-provenance-dump-v2]

[l2-provenance-dump-v2.records]
rule=lower.element node=0 before="<p>" after="ui.element p" @0:90
rule=condense.drop-whitespace node=- before="\\n" after="" @3:4
rule=lower.text node=2 before="hi" after="ui.text" @12:30

"""
PARTITION = """[s3-partition-folio]

[s3-partition-folio.ops]
op=0 kind=static span=0:90
op=2 kind=dynamic span=12:30

"""
VALUES = """[s3-values-folio]

[s3-values-folio.operands]
operand=[0,"tag",null,null,null,"literal","p","",0,90]
operand=[1,"condition",null,2,null,"js","größe > 1","",14,20]
operand=[2,"value",0,null,null,"native.handler","","",12,30] handler-ref=2
operand=[3,"text",null,null,null,"opaque","a\\n\\u0001","compound",42,60]

"""
REACTIVITY = """[s3-reactivity-folio]

[s3-reactivity-folio.bindings]
id=0 class=static verdict=proven origin=prop effects=- escape=none span=2:7
id=1 class=reactive verdict=unknown origin=local effects=capture,allocate escape=stored span=9:12

"""
PLACEMENT = """[s3-placement-folio]

[s3-placement-folio.placements]
op=4 alternatives=inline,cache,group leader=2 chosen=group

"""
EXTRACTION = """[s3-extraction-folio]
tier=O2
candidate_budget=3
budget_left=2
emitted_size_before=70
emitted_size_after=70
reactive_edges_before=2
reactive_edges_after=2
update_path_before=4
update_path_after=4

[s3-extraction-folio.decisions]
op=4 placement=group kind=missed reason=subsumed span=2:9 size=-3 edges=0 path=1 budget=2

"""
VIR = """[vir]
script_setup=true
scopes=7
bindings=2

[surface.props]
size?:number=
title!

[surface.expose]
{ open,

[close]
@4:9

[macros]
@defineProps<{
  size?: number

}> @10:60

[reactivity]
total=drv

[extern]
./kinds^ {Kind,Size}

[types]
Shape^i@70:90

[bindings]
st:open,total

[scopes]
~0 mod @0:99
!0 client @0:0 [document,window] < ~0
~1 setup @0:99 [open,total] < ~0, !0

[errors]
open=Const@20:30

"""
TOKENS = """[s1]
bytes=20

[s1.tree]
element
  lt-name 0:0:2
  attr
    name 2:3:5
    eq 5:5:6
    value 6:6:7
  gt 7:7:8
  interpolation
    open 8:8:10
    content 10:10:13
    close 13:13:15
  close-tag
    lt-slash-name 15:15:18
    gt 18:18:18 missing
text 18:18:20

"""
PROJECTION = """[projection]
rows=1

[projection.rows]
row 1:8 30:37 interpolation hover,rename
  sub 1:3 30:33

[projection.text]
(größe);
[projection.rows]

"""
EMIT = """[emit-document]
schema_version=1

[emit-document.links]
0:4 9:13 - false

[emit-document.text]
draw()"""
BARE_FACTS = """[expression-facts-alpha]

[expression-facts-alpha.references]
10=a,b
2=

[expression-facts-alpha.exact]
10=true
2=false

[expression-facts-alpha.constant]
10=false
2=true

"""
FACTS = "[fact-alpha]\ngroup=expression-facts\nschema_version=1\n\n" + BARE_FACTS
SUMMARY = """[sfc-summary]
schema_version=1
component-signature=1
prop-types=1
emit-types=1
slot-types=1
reactivity-classes=1
component-references=1

[sfc-summary.component-signature]
name=Shelf
params=T

[sfc-summary.prop-types]
items=T[]

"""

SAMPLES = {name: text for name, text in dict(vars()).items() if name.isupper()}
