//! Writes a structured program as a front end would: every variable in a slot, and every condition as a branch.

use fastrand::Rng;

use super::program::*;

/// Nodes 1 to 3 are the tags of the types in their order, and node 4 that of `char`.
const METADATA: &str = r#"
!0 = !{!"root"}
!1 = !{!5, !5, i64 0}
!2 = !{!6, !6, i64 0}
!3 = !{!7, !7, i64 0}
!4 = !{!8, !8, i64 0}
!5 = !{!"int", !8, i64 0}
!6 = !{!"long", !8, i64 0}
!7 = !{!"float", !8, i64 0}
!8 = !{!"char", !0, i64 0}
!10 = distinct !{!10, !{!"llvm.loop.unroll.disable"}}
!11 = distinct !{!11, !{!"llvm.loop.unroll.enable"}}
!12 = distinct !{!12, !{!"llvm.loop.unroll.count", i32 2}}
!13 = distinct !{!13, !{!"llvm.loop.unroll.count", i32 3}}
!14 = distinct !{!14, !{!"llvm.loop.unroll.count", i32 4}}
"#;

/// For each array, the object that it lies in. Object N has the alias scope `!3N`; `!4N` lists it, and `!5N` the others.
const OBJECT_OF: [usize; Array::ALL.len()] = [0, 1, 2, 3, 4, 4, 5, 6, 6];
const OBJECTS: usize = 7;

pub fn module(module: &Module, rng: &mut Rng) -> String {
    let table: Vec<String> = (0..SLOT).map(|index| format!("i32 {index}")).collect();
    let claims_all = rng.bool();
    let mut printer = Printer { rng, claims_all, module, lines: Vec::new(), block: String::new(), exits: Vec::new() };
    printer.line(format!("@table = internal constant [{SLOT} x i32] [{}]", table.join(", ")));
    printer.line(format!("@shared = internal addrspace(3) global [{} x i32] undef, align 16", module.threads * ROW));
    module.functions.iter().enumerate().for_each(|(number, function)| printer.function(number, function));
    printer.line("!20 = distinct !{!20}".into());
    (0..OBJECTS).for_each(|object| printer.line(format!("!3{object} = distinct !{{!3{object}, !20}}")));
    for object in 0..OBJECTS {
        let others: Vec<String> = (0..OBJECTS).filter(|&it| it != object).map(|it| format!("!3{it}")).collect();
        printer.line(format!("!4{object} = !{{!3{object}}}\n!5{object} = !{{{}}}", others.join(", ")));
    }
    printer.lines.join("\n") + METADATA
}

fn name(ty: Type) -> String {
    if ty == Type::F32 { "float".into() } else { format!("i{}", ty.bits()) }
}

struct Printer<'p> {
    rng: &'p mut Rng,
    /// Whether it writes every flag that held, as a long chain of equal steps needs.
    claims_all: bool,
    module: &'p Module,
    lines: Vec<String>,
    block: String,
    /// Where `break` and `continue` go in each loop around.
    exits: Vec<[String; 2]>,
}

impl Printer<'_> {
    fn line(&mut self, text: String) {
        self.lines.push(text);
    }

    fn define(&mut self, text: String) -> String {
        let result = format!("%t{}", self.lines.len());
        self.line(format!("{result} = {text}"));
        result
    }

    fn labels<const N: usize>(&self, roles: [&str; N]) -> [String; N] {
        roles.map(|role| format!("{role}{}", self.lines.len()))
    }

    fn start(&mut self, label: &str) {
        self.line(format!("{label}:"));
        self.block = label.to_owned();
    }

    fn fall_into(&mut self, label: &str) {
        self.line(format!("br label %{label}"));
        self.start(label);
    }

    fn sometimes(&mut self, chances: u32, text: &'static str) -> &'static str {
        if self.rng.u32(..chances) == 0 { text } else { "" }
    }

    fn function(&mut self, number: usize, function: &Function) {
        let mut params: Vec<String> = (0..).zip(PARAMS).map(|(index, ty)| format!("{} %p{index}", name(ty))).collect();
        for &array in if number == 0 { Array::BUFFERS } else { Array::PASSED } {
            let promises = match array {
                Array::Exclusive => "noalias",
                Array::ReadOnly => ["noalias", "noalias readonly"][self.rng.usize(..2)],
                _ => "",
            };
            params.push(match number {
                0 => format!("ptr {promises} {} %{array:?}.all", self.sometimes(2, "align 16")),
                _ => format!("ptr {promises} %{array:?}"),
            });
        }
        let (params, attributes) = (params.join(", "), self.sometimes(2, "noinline"));
        let progress = self.sometimes(2, "mustprogress");
        self.line(match number {
            0 => format!("define ptx_kernel void @f0({params}, i64 %shift, ptr %results) {progress} {{"),
            _ => format!("define internal i64 @f{number}({params}) {attributes} {progress} {{"),
        });
        self.start("entry");
        self.prologue(number, function);
        self.statements(&function.body);
        self.fall_into("return");
        let result = self.value(&function.result);
        self.line("call void @llvm.lifetime.end.p0(ptr %Slot)".into());
        self.line(match number {
            0 => format!("%own = getelementptr i64, ptr %results, i32 %p3\nstore i64 {result}, ptr %own\nret void\n}}"),
            _ => format!("ret i64 {result}\n}}"),
        });
    }

    fn prologue(&mut self, number: usize, function: &Function) {
        self.line(format!("%p{THREAD} = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()"));
        for (index, &ty) in function.variables.iter().enumerate() {
            let first = if index <= THREAD { format!("%p{index}") } else { "zeroinitializer".into() };
            self.line(format!("%v{index} = alloca {0}\nstore {0} {first}, ptr %v{index}", name(ty)));
        }
        self.line("%Pair = alloca [2 x i64]".into());
        let fill = if function.copies_table {
            "memcpy.p0.p0.i64(ptr align 4 %Slot, ptr align 4 @table"
        } else {
            "memset.p0.i64(ptr align 4 %Slot, i8 0"
        };
        self.line(format!("%Slot = alloca [{SLOT} x i32]\ncall void @llvm.lifetime.start.p0(ptr %Slot)"));
        self.line(format!("call void @llvm.{fill}, i64 {}, i1 false)", 4 * SLOT));
        if number > 0 {
            return;
        }
        self.line("%Shared.all = addrspacecast ptr addrspace(3) @shared to ptr".into());
        self.line(format!("%after = add i32 %p{THREAD}, 1\n%next = urem i32 %after, {}", self.module.threads));
        for &array in Array::BUFFERS.iter().chain(&[Array::Shared]) {
            let row = format!("getelementptr inbounds [{ROW} x {}], ptr %{array:?}.all", name(array.element()));
            self.line(format!("%{array:?} = {row}, i32 %p{THREAD}, i32 {ORIGIN}"));
            self.line(format!("%{array:?}.next = {row}, i32 %next, i32 {ORIGIN}"));
        }
        self.line("%Second = getelementptr i32, ptr %First, i64 %shift".into());
        self.line("%CallersSlot = getelementptr i32, ptr %Slot, i64 0".into());
        self.line(format!("%row = getelementptr i32, ptr %Shared, i64 -{ORIGIN}"));
        self.line(format!("call void @llvm.memset.p0.i64(ptr align 16 %row, i8 0, i64 {}, i1 false)", 4 * ROW));
    }

    fn statements(&mut self, statements: &[Statement]) {
        statements.iter().filter(|it| !it.is_dropped.get()).for_each(|it| self.action(&it.action));
    }

    fn action(&mut self, action: &Action) {
        match action {
            Action::Assign(variable, value) => {
                let bits = self.value(value);
                self.line(format!("store {} {bits}, ptr %v{variable}", name(value.ty)));
            }
            Action::Store(place, value) => {
                let (bits, address) = (self.value(value), self.address(place, ""));
                let [kind, rest] = self.manner(place.array);
                self.line(format!("store {kind} {} {bits}, ptr {address}{rest}", name(value.ty)));
            }
            Action::Update(variable, op, place, value) => {
                let (ty, bits, address) = (name(value.ty), self.value(value), self.address(place, ""));
                let old = self.define(format!("atomicrmw {op} ptr {address}, {ty} {bits} monotonic"));
                self.line(format!("store {ty} {old}, ptr %v{variable}"));
            }
            Action::Assume(condition) => {
                let holds = self.condition(condition);
                self.line(format!("call void @llvm.assume(i1 {holds})"));
            }
            Action::Switch(key, arms) => {
                let (ty, key, [join]) = (name(key.ty), self.value(key), self.labels(["join"]));
                let cases: String = (0..arms.len()).map(|case| format!(" {ty} {case}, label %{join}.{case}")).collect();
                self.line(format!("switch {ty} {key}, label %{join} [{cases} ]"));
                for (case, arm) in arms.iter().enumerate() {
                    self.start(&format!("{join}.{case}"));
                    self.statements(arm);
                    self.line(format!("br label %{join}"));
                }
                self.start(&join);
            }
            Action::If(condition, arms) => {
                let [yes, no, join] = self.labels(["then", "else", "join"]);
                self.branch(condition, &yes, &no, "");
                for (label, arm) in [yes, no].iter().zip(arms) {
                    self.start(label);
                    self.statements(arm);
                    self.line(format!("br label %{join}"));
                }
                self.start(&join);
            }
            Action::Leave(condition, exit) => {
                let [stay] = self.labels(["stay"]);
                let target = self.exits.last().and_then(|exits| exits.get(*exit as usize).cloned());
                self.branch(condition, target.as_deref().unwrap_or("return"), &stay, "");
                self.start(&stay);
            }
            Action::Loop(looped) => self.repeat(looped),
            Action::Call { result, callee, arguments } => {
                let mut list: Vec<String> =
                    arguments.iter().map(|it| format!("{} {}", name(it.ty), self.value(it))).collect();
                list.extend(Array::ALL.iter().filter(|&&it| it != Array::CallersSlot).map(|it| format!("ptr %{it:?}")));
                let returned = self.define(format!("call i64 @f{callee}({})", list.join(", ")));
                self.line(format!("store i64 {returned}, ptr %v{result}"));
            }
            Action::AddToNeighbour(place, value) => {
                let (amount, address) = (self.value(value), self.address(place, ".next"));
                self.line("call void @llvm.nvvm.barrier0()".into());
                let old = self.define(format!("load i32, ptr {address}"));
                let new = self.define(format!("add i32 {old}, {amount}"));
                self.line(format!("store i32 {new}, ptr {address}\ncall void @llvm.nvvm.barrier0()"));
            }
        }
    }

    fn repeat(&mut self, looped: &Loop) {
        let [header, body, step, end] = self.labels(["header", "body", "step", "end"]);
        let hint = if self.rng.u8(..3) == 0 { format!(", !llvm.loop !{}", self.rng.u8(10..15)) } else { String::new() };
        self.fall_into(&header);
        if looped.tests_first {
            self.branch(&looped.test, &body, &end, "");
            self.start(&body);
        }
        let again = if looped.tests_first && looped.step.is_empty() { &header } else { &step };
        self.exits.push([end.clone(), again.clone()]);
        self.statements(&looped.body);
        self.exits.pop();
        self.fall_into(&step);
        self.statements(&looped.step);
        if looped.tests_first {
            self.line(format!("br label %{header}{hint}"));
        } else {
            self.branch(&looped.test, &header, &end, &hint);
        }
        self.start(&end);
    }

    fn branch(&mut self, condition: &Condition, yes: &str, no: &str, hint: &str) {
        let holds = self.condition(condition);
        self.line(format!("br i1 {holds}, label %{yes}, label %{no}{hint}"));
    }

    fn condition(&mut self, condition: &Condition) -> String {
        match condition {
            Condition::Holds(flag) => self.value(flag),
            Condition::Compare(comparison, a, b) => {
                let (x, y) = (self.value(a), self.value(b));
                self.define(format!("icmp {comparison} {} {x}, {y}", name(a.ty)))
            }
            Condition::ShortCircuit(settled, parts) => {
                let first = self.condition(&parts[0]);
                let (from, [second, merge]) = (self.block.clone(), self.labels(["second", "merge"]));
                let [yes, no] = if *settled { [&merge, &second] } else { [&second, &merge] };
                self.line(format!("br i1 {first}, label %{yes}, label %{no}"));
                self.start(&second);
                let (outcome, last) = (self.condition(&parts[1]), self.block.clone());
                self.fall_into(&merge);
                self.define(format!("phi i1 [{settled}, %{from}], [{outcome}, %{last}]"))
            }
        }
    }

    /// What a load or a store has before its type and after its address.
    fn manner(&mut self, array: Array) -> [String; 2] {
        let (ty, object) = (array.element(), OBJECT_OF[array as usize]);
        let (kind, mut rest) = match self.rng.u8(..40) {
            0 => ("volatile", String::new()),
            1 => ("atomic", format!(" monotonic, align {}", ty.bits() / 8)),
            _ => ("", String::new()),
        };
        rest += match (self.rng.u8(..6), ty) {
            (0, _) => "",
            (1, _) => ", !tbaa !4",
            (_, Type::I32) => ", !tbaa !1",
            (_, Type::I64) => ", !tbaa !2",
            _ => ", !tbaa !3",
        };
        let scopes = [format!(", !alias.scope !4{object}"), format!(", !noalias !5{object}")];
        rest.extend(scopes.into_iter().filter(|_| self.rng.bool()));
        [kind.into(), rest]
    }

    fn address(&mut self, place: &Place, whose: &str) -> String {
        let (array, mut index) = (place.array, self.value(&place.index));
        if place.is_masked.get() {
            index = self.define(format!("and i64 {index}, {INDEX_MASK}"));
        }
        // As Numba reaches the elements of a strided array.
        if self.rng.u8(..12) == 0 && array != Array::Slot {
            let base = self.define(format!("ptrtoint ptr %{array:?}{whose} to i64"));
            let bytes = self.define(format!("mul i64 {index}, {}", array.element().bits() / 8));
            let sum = self.define(format!("add i64 {base}, {bytes}"));
            return self.define(format!("inttoptr i64 {sum} to ptr"));
        }
        self.define(format!("getelementptr inbounds {}, ptr %{array:?}{whose}, i64 {index}", name(array.element())))
    }

    /// A selection as a load from a small array, where either that load or a store before it has a varying index.
    fn choice_by_index(&mut self, ty: &str, [condition, yes, no]: [String; 3]) -> String {
        let index = self.define(format!("zext i1 {condition} to i64"));
        let [chosen, second] =
            [&index, "1"].map(|it| self.define(format!("getelementptr inbounds {ty}, ptr %Pair, i64 {it}")));
        let (stored, loaded) = if self.rng.bool() { (&second, &chosen) } else { (&chosen, &second) };
        self.line(format!("store {ty} {no}, ptr %Pair\nstore {ty} {no}, ptr {second}\nstore {ty} {yes}, ptr {stored}"));
        format!("load {ty}, ptr {loaded}")
    }

    fn value(&mut self, expr: &Expr) -> String {
        let ty = name(expr.ty);
        let claimed: Vec<&str> =
            expr.flags.get().into_iter().flatten().filter(|_| self.claims_all || self.rng.u8(..4) > 0).collect();
        let flags = claimed.join(" ");
        let text = match &*expr.kind {
            Kind::Constant(bits) => return expr.ty.signed(*bits).to_string(),
            Kind::Variable(number) => format!("load {ty}, ptr %v{number}"),
            Kind::Load(place) => {
                let (address, [kind, rest]) = (self.address(place, ""), self.manner(place.array));
                format!("load {kind} {ty}, ptr {address}{rest}")
            }
            Kind::Outcome(condition) => return self.condition(condition),
            Kind::Binary(_, first, _) if expr.is_dropped.get() => return self.value(first),
            Kind::Binary(op @ ("smin" | "smax" | "umin" | "umax"), a, b) => {
                format!("call {ty} @llvm.{op}.{ty}({ty} {}, {ty} {})", self.value(a), self.value(b))
            }
            Kind::Binary(op, a, b) => format!("{op} {flags} {ty} {}, {}", self.value(a), self.value(b)),
            Kind::Convert(op, from) => format!("{op} {flags} {} {} to {ty}", name(from.ty), self.value(from)),
            Kind::Select(condition, yes, no) if matches!(expr.ty.bits(), 32 | 64) && self.rng.bool() => {
                let operands = [self.condition(condition), self.value(yes), self.value(no)];
                self.choice_by_index(&ty, operands)
            }
            Kind::Select(condition, yes, no) => {
                format!("select i1 {}, {ty} {}, {ty} {}", self.condition(condition), self.value(yes), self.value(no))
            }
        };
        self.define(text)
    }
}
