//! `printf`, which the driver supplies as `vprintf` on a struct of the arguments.

use super::{Access, Builder, Conversion, Type, Value};

/// The most arguments that the driver formats.
const MAX_ARGUMENTS: usize = 32;

/// A place in a format that takes an argument.
struct Placeholder<'a> {
    text: &'a str,
    /// What C passes for it.
    ty: Type,
    is_signed: bool,
}

impl Builder {
    /// Prints on the host when the launch ends, as C's `printf` does. The arguments must fit the format: narrow
    /// numbers are widened, and a 64-bit integer needs `%lld` or its kin.
    #[track_caller]
    pub fn printf(&mut self, format: &str, args: &[Value]) {
        let placeholders = match placeholders(format) {
            Ok(found) if found.len() != args.len() => {
                return self.module.fail_here(format!(
                    "the format takes {} arguments, not {}",
                    found.len(),
                    args.len()
                ));
            }
            Ok(found) => found,
            Err(message) => return self.module.fail_here(message),
        };
        let mut values = Vec::new();
        for (placeholder, &arg) in placeholders.iter().zip(args) {
            values.push(self.promote(arg, placeholder));
        }
        let mut buffer = self.zero(Type::PTR);
        if !values.is_empty() {
            let ty = self.module.struct_type(&placeholders.iter().map(|it| it.ty).collect::<Vec<Type>>());
            let packed = self.compose(ty, &values);
            buffer = self.stack_slot(ty);
            self.store(buffer, packed, Access::PLAIN);
        }
        let text = self.module.add_string(format);
        let text = self.address(text);
        let text = self.convert(Conversion::SpaceCast, text, Type::PTR);
        self.call_by_name("vprintf", [Type::PTR.into(); 2].into_iter(), &[text, buffer], &[Type::I32]);
    }

    #[track_caller]
    fn promote(&mut self, arg: Value, &Placeholder { text, ty, is_signed }: &Placeholder) -> Value {
        let given = arg.ty();
        let is_scalar = given.lanes().is_none();
        match ty {
            Type::F64 if is_scalar && given.is_float() => self.convert(Conversion::FpExt, arg, ty),
            Type::PTR if is_scalar && given.is_pointer() => self.convert(Conversion::SpaceCast, arg, ty),
            Type::I32 | Type::I64 if is_scalar && given.is_int() && given.bits() <= ty.bits() => {
                self.resize(arg, ty, is_signed && given != Type::BOOL)
            }
            _ => self.mistake(ty, format!("`{text}` cannot print a `{given:?}`")),
        }
    }
}

fn placeholders(format: &str) -> Result<Vec<Placeholder<'_>>, String> {
    if format.contains('\0') {
        return Err("a format cannot hold a zero byte".to_owned());
    }
    let mut found = Vec::new();
    let mut rest = format;
    while let Some(start) = rest.find('%') {
        rest = &rest[start..];
        let after = rest[1..].trim_start_matches(|c: char| c.is_ascii_digit() || "-+ #.*hl".contains(c));
        let conversion = after.chars().next();
        let text;
        (text, rest) = rest.split_at(rest.len() - after.len() + conversion.map_or(0, char::len_utf8));
        let ty = match conversion {
            _ if text == "%%" => continue,
            Some('d' | 'i' | 'o' | 'u' | 'x' | 'X') if text.contains('l') => Type::I64,
            Some('d' | 'i' | 'o' | 'u' | 'x' | 'X' | 'c') => Type::I32,
            Some('f' | 'F' | 'e' | 'E' | 'g' | 'G' | 'a' | 'A') => Type::F64,
            Some('p' | 's') => Type::PTR,
            _ => return Err(format!("`{text}` is not a conversion of `printf`")),
        };
        found.extend(text.matches('*').map(|_| Placeholder { text, ty: Type::I32, is_signed: true }));
        found.push(Placeholder { text, ty, is_signed: matches!(conversion, Some('d' | 'i')) });
    }
    if found.len() > MAX_ARGUMENTS {
        return Err(format!("`printf` takes at most {MAX_ARGUMENTS} arguments"));
    }
    Ok(found)
}
