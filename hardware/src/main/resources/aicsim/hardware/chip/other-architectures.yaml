# Chips that no family here describes. Each pattern is for a name in lower case, without "ascend", spaces, - and _.
'310p\d*': a 310P
'310b\d*': a 310B
'310': the first 310
'610[a-z]*': a 610
'910(a|proa|prob|premiuma)?': a first-generation 910
