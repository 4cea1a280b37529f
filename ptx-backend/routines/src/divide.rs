//! Division of unsigned integers wider than a register. The divisor is never zero.

/// Each round divides the leading 64 bits of what remains by the leading 32 of the divisor, rounded up. That never
/// takes too much, and finds about 31 bits of the quotient.
pub fn double_word(dividend: u128, divisor: u128) -> u128 {
    if (dividend | divisor) >> 64 == 0 {
        return (dividend as u64).checked_div(divisor as u64).unwrap_or(0).into();
    }
    let dropped = 96u32.saturating_sub(divisor.leading_zeros());
    let leading = (divisor >> dropped) as u64 + u64::from(dropped > 0);
    let (mut quotient, mut rest) = (0, dividend);
    while rest >= divisor && leading != 0 {
        let place = 64u32.saturating_sub(rest.leading_zeros()).max(dropped);
        let part = u128::from(((rest >> place) as u64 / leading).max(1)) << (place - dropped);
        quotient += part;
        rest -= part * divisor;
    }
    quotient
}

/// A bit at a time. The dividend becomes the quotient, and `remainder` starts as zero. Words go from low to high.
pub fn words(dividend: &mut [u64], remainder: &mut [u64], divisor: &[u64]) {
    for word in dividend.iter_mut().rev() {
        for _ in 0..u64::BITS {
            let overflowed = shift_in(remainder, *word >> 63) == 1;
            let difference = remainder.iter().zip(divisor).rfind(|(a, b)| a != b);
            let fits = overflowed || difference.is_none_or(|(a, b)| a > b);
            if fits {
                subtract(remainder, divisor);
            }
            *word = *word << 1 | u64::from(fits);
        }
    }
}

/// Yields the bit that falls out.
fn shift_in(words: &mut [u64], mut bit: u64) -> u64 {
    for word in words {
        (*word, bit) = (*word << 1 | bit, *word >> 63);
    }
    bit
}

fn subtract(words: &mut [u64], other: &[u64]) {
    let mut borrow = 0;
    for (word, &other) in words.iter_mut().zip(other) {
        let difference = u128::from(*word).wrapping_sub(u128::from(other) + borrow);
        (*word, borrow) = (difference as u64, difference >> 127);
    }
}
