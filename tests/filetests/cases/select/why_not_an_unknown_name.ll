; A misspelt name would otherwise look like a rule that nothing came near.
; RUN: --why-not=MAD_S33
; ERROR:
; error: no rule or pattern has the name or the place `MAD_S33`; `--explain` shows how they are written
