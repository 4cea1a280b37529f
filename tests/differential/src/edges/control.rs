//! The instructions that the backend names itself: jump tables, indirect calls, the stack, and spills.

use super::script::{Script, Words};

/// The functions that are called through pointers.
pub const CALLEES: &str = "define internal i32 @twice(i32 %x) {\n%r = shl i32 %x, 1\nret i32 %r\n}
define internal i32 @negated(i32 %x) {\n%r = sub i32 0, %x\nret i32 %r\n}
define internal void @set(ptr %p, i32 %x) {\nstore i32 %x, ptr %p\nret void\n}
define internal void @clear(ptr %p, i32 %x) {\nstore i32 0, ptr %p\nret void\n}
";

pub fn scripts() -> Vec<Script> {
    vec![jump_table(), indirect_calls(), stack(), spills(16), spills(32), spills(64)]
}

/// Each of so many threads gives words from its number.
fn by_thread(text: String, results: &[&'static str], threads: usize, reference: impl Fn(u64) -> Words) -> Script {
    Script::new(text, [&[], results], &[vec![vec![]; threads]], |_, thread| reference(thread as u64))
}

fn jump_table() -> Script {
    let each = |text: fn(u64) -> String| (0..24).map(text).collect::<String>();
    let text = format!(
        "br label %start\nstart:\nswitch i32 %thread, label %end [{}]\n{}end:\n%r0 = phi i32 [0, %start]{}",
        each(|it| format!("i32 {it}, label %case{it} ")),
        each(|it| format!("case{it}:\n%v{it} = mul i32 %thread, {}\nbr label %end\n", it + 3)),
        each(|it| format!(", [%v{it}, %case{it}]")),
    );
    by_thread(text, &["i32"], 26, |thread| vec![if thread < 24 { thread * (thread + 3) } else { 0 }])
}

fn indirect_calls() -> Script {
    let text = "%is_odd = trunc i32 %thread to i1
        %f = select i1 %is_odd, ptr @twice, ptr @negated
        %r0 = call i32 %f(i32 7)
        %slot = alloca i32
        %g = select i1 %is_odd, ptr @set, ptr @clear
        call void %g(ptr %slot, i32 9)
        %r1 = load i32, ptr %slot";
    by_thread(text.to_owned(), &["i32"; 2], 2, |thread| if thread == 1 { vec![14, 9] } else { vec![0xffff_fff9, 0] })
}

/// Two arrays do not overlap, and a third takes the place of the second once that is freed.
fn stack() -> Script {
    let text = "%count = add i32 %thread, 5
        %first = alloca i64, i32 %count
        store volatile i64 1, ptr %first
        %top = call ptr @llvm.stacksave()
        %second = alloca i64, i32 %count
        %last = getelementptr i64, ptr %second, i32 4
        store volatile i64 2, ptr %second
        store volatile i64 3, ptr %last
        %freed = ptrtoint ptr %second to i64
        call void @llvm.stackrestore(ptr %top)
        %third = alloca i64, i32 %count
        %reused = ptrtoint ptr %third to i64
        %r0 = load volatile i64, ptr %first
        %r1 = sub i64 %freed, %reused";
    by_thread(text.to_owned(), &["i64"; 2], 2, |_| vec![1, 0])
}

/// More values are alive at once than the register file holds.
fn spills(width: u32) -> Script {
    const COUNT: usize = 140;
    let ty = ["i16", "i32", "i64"][width.ilog2() as usize - 4];
    let values = (0..COUNT as u64).map(|nth| (nth + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - width));
    let text = (0..COUNT).map(|nth| format!("%r{nth} = xor {ty} %a{}, -1\n", COUNT - 1 - nth)).collect();
    let inverted = |block: &[Words], _| block[0].iter().rev().map(|it| !it & u64::MAX >> (64 - width)).collect();
    Script::new(text, [&[ty; COUNT]; 2].map(|it| &it[..]), &[vec![values.collect()]], inverted)
}
