//! The short way against the parser, which alone reads a line that has a tab in its indentation.

use ptx_ir::fault::Pos;
use ptx_ir::{Module, print};

use crate::builder::Builder;
use crate::text::{Parser, open};

const HEAD: &str = r#"%pair = type { i32, float }
@g = addrspace(3) global [4 x i16] [i16 1, i16 -2, i16 0, i16 70000]
declare float @h(float, ptr)
declare { i32, i1 } @llvm.sadd.with.overflow.i32(i32, i32)
define i32 @f(i32 %0, float %x, ptr %"p", <2 x half> %v, ptr addrspace(1) %q) {
"#;

/// Every form that the short way knows.
const LINES: &str = r#"  %2 = add nuw nsw i32 %0, -123456789012
  %a.long.name.with$more_than-16 = fmul fast float %x, 0x3FF8000000000000
  %3 = fcmp nnan olt float %x, 1.500000e+02
  %"4" = icmp samesign ult i32 %2, 7
  %4 = fneg <2 x half> %v
  %5 = select i1 %3, i1 true, i1 %"4"
  %6 = zext nneg i32 %0 to i64
  %7 = getelementptr inbounds nuw [4 x %pair], ptr addrspace(1) %q, i64 %6, i32 1, i32 1
  %8 = load i32, i32* %p , !dbg !3
  %9 = load <4 x i8>, ptr addrspace(3) @g, align 2, !tbaa !4, !invariant.load !4
  store float %x, ptr addrspacecast (ptr addrspace(3) @g to ptr), align 4, !dbg !3
  %10 = tail call contract noundef float @h(float noundef %x, ptr nonnull %p) #0, !dbg !3
  %11 = call { i32, i1 } @llvm.sadd.with.overflow.i32(i32 signext 1, i32 poison)
  %12 = extractvalue { i32, i1 } %11, 0
  %13 = insertvalue %pair undef, i32 %12, 0
  call void asm sideeffect "exit;", "r"(i32 %8) #0
  %14 = shufflevector <2 x half> %4, <2 x half> poison, <2 x i32> <i32 1, i32 0>
  br i1 %5, label %15, label %"end"

15:                                               ; preds = %15, %1
  %16 = phi i32 [ 0, %1 ], [ %17, %15 ]
  %17 = xor i32 %16, %2
  br label %15, !llvm.loop !4
"end":
  ret i32 %8
"#;

const TAIL: &str = r#"}
attributes #0 = { noinline convergent }
!llvm.dbg.cu = !{!0}
!0 = distinct !DICompileUnit(file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "f.cu")
!2 = distinct !DISubprogram(file: !1)
!3 = !DILocation(line: 5, column: 6, scope: !2)
!4 = !{}
"#;

#[test]
fn it_takes_every_line_of_the_sample() {
    let (text, mut module) = ([HEAD, LINES, TAIL].concat(), Module::default());
    let (mut tables, bodies) = open(&mut module, text.as_bytes(), Pos(0), Some(Default::default())).unwrap();
    let builder = Builder::new(&module, ptx_ir::Function::new(bodies[0].symbol));
    let mut parser = Parser::new(&mut tables, &mut module, builder);
    for (line, _) in text.match_indices("\n  ") {
        parser.scan.at = line as u32 + 3;
        assert!(parser.printed_statement(line + 3).is_some(), "{}", text[line + 1..].lines().next().unwrap());
    }
}

#[test]
fn it_reads_simple_types_by_itself() {
    for name in ["i1", "bfloat", "<2 x half>", "<4 x ptr addrspace(3)>", "ptr addrspace(1)"] {
        let text = format!("{name}] and the rest of a line");
        let mut scan = super::Scanner::new(text.as_bytes(), Default::default());
        assert_eq!((scan.base_type().unwrap().to_string(), scan.at as usize), (name.into(), name.len()));
    }
}

/// The IR with the origin of each instruction, or the error.
fn outcome(text: &str) -> Result<String, String> {
    let module = crate::module(text.as_bytes(), Pos(0)).map_err(|fault| format!("{fault:?}"))?;
    let origins = module.functions.iter().flat_map(|func| func.all_insts().map(|inst| func.insts[inst].origin));
    Ok(format!("{}{:?}{:?}", print::module(&module), origins.collect::<Vec<_>>(), module.asms))
}

#[test]
fn it_agrees_with_the_parser_whatever_is_put_in_or_left_out() {
    let pieces = [" ", "\n", "\n  ", "\r", ":", "+", ".", "0", "e", "%", ",", "*", "(", "!", "\\41", ";\n  "];
    let phrases =
        [" addrspace(1)*", "\n  addrspace(1)*", "\n  #0", "\n  , align 1", "\n  !dbg !3", " (i8)*", "99999999"];
    let (mut accepted, mut refused) = (0, 0);
    let is_edge = |at: usize| !matches!(LINES.as_bytes()[at - 1..=at], [b'a'..=b'z', b'a'..=b'z'] | [b' ', b' ']);
    // A tab would change a string that took in a line break.
    let is_outside_strings =
        |at: usize| LINES[..at].matches('"').count().is_multiple_of(2) && !LINES[at..].starts_with('"');
    for at in (1..LINES.len()).filter(|&at| is_edge(at) && is_outside_strings(at)) {
        let (before, after) = LINES.split_at(at);
        let insertions = pieces.iter().chain(&phrases).map(|piece| [HEAD, before, piece, after, TAIL].concat());
        for text in insertions.chain([[HEAD, before, &after[1..], TAIL].concat()]) {
            let (short, long) = (outcome(&text), outcome(&text.replace("\n  ", "\n \t")));
            assert_eq!(short, long, "{text}");
            *if short.is_ok() { &mut accepted } else { &mut refused } += 1;
        }
    }
    assert!(accepted > 1000 && refused > 1000, "{accepted} {refused}");
}
