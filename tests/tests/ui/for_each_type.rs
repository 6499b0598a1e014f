use gentype::prelude::*;

for_each_type!(types(f32));
for_each_type!(widths(2); struct Unused;);
for_each_type!(types(f32), alias(unsigned););
for_each_type!(types(f32); fn [<zero_ $lanes>]() {});
for_each_type!(types(f32), widths(2); fn [<$width e>]() {});

fn main() {}
