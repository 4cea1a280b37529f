//! Draws the time to a cubin as SVG: a bar for each compiler, and ptxas's time after it.

use std::fmt::Write;

use super::report::{Group, duration};

const WIDTH: f64 = 720.0;
const LABELS: f64 = 110.0;
const LONGEST_BAR: f64 = 430.0;
const ROW: f64 = 22.0;
const COLOURS: [&str; 2] = ["#1f6feb", "#c9d1d9"];

/// Each group has its own scale.
pub(super) fn svg(groups: &[Group]) -> String {
    let (mut body, mut y) = (String::new(), ROW);
    for (index, (colour, name)) in COLOURS.into_iter().zip(["IR to PTX", "ptxas"]).enumerate() {
        let x = LABELS + 110.0 * index as f64;
        bar(&mut body, x, y, 14.0, colour);
        text(&mut body, x + 20.0, y, "", name);
    }
    for group in groups {
        let series = group.series();
        let scale = LONGEST_BAR / series.iter().flat_map(|it| it.to_cubin()).fold(f64::MIN_POSITIVE, f64::max);
        for series in series {
            y += 1.5 * ROW;
            text(&mut body, 10.0, y, r#" font-weight="bold""#, &format!("{}, beside {}", group.name, series.peer));
            for (side, name) in ["ptxc", series.peer].into_iter().enumerate() {
                y += ROW;
                let (to_ptx, to_cubin) = (series.to_ptx()[side], series.to_cubin()[side]);
                text(&mut body, LABELS - 8.0, y, r#" text-anchor="end""#, name);
                bar(&mut body, LABELS, y, scale * to_cubin, COLOURS[1]);
                bar(&mut body, LABELS, y, (scale * to_ptx).max(1.0), COLOURS[0]);
                let times = format!("{} + {}", duration(to_ptx), duration(to_cubin - to_ptx));
                text(&mut body, LABELS + scale * to_cubin + 8.0, y, "", &times);
            }
        }
    }
    let size = format!(r#"width="{WIDTH}" height="{:.0}""#, y + ROW);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" {size} font-family=\"sans-serif\" font-size=\"13\">\n\
         <title>CPU time from IR to a cubin</title>\n<rect {size} fill=\"white\"/>\n{body}</svg>\n"
    )
}

/// `y` is the baseline of the text beside it.
fn bar(svg: &mut String, x: f64, y: f64, width: f64, colour: &str) {
    _ = writeln!(svg, r#"<rect x="{x:.0}" y="{:.0}" width="{width:.1}" height="15" fill="{colour}"/>"#, y - 12.0);
}

fn text(svg: &mut String, x: f64, y: f64, attributes: &str, text: &str) {
    let text = text.replace('&', "&amp;").replace('<', "&lt;");
    _ = writeln!(svg, r#"<text x="{x:.0}" y="{y:.0}"{attributes}>{text}</text>"#);
}
