use gentype::prelude::*;

fn main() {
    let mut v = Float2::ONE;
    let _ = v.z();
    let _ = swizzle!(v.xyz);
    swizzle!(v.zx = v);
    let _ = swizzle!(v, xy);
    let _ = swizzle!(v.xy());
    let _ = swizzle!(v.lo);
    let _ = swizzle!(v.xg);
    let _ = swizzle!(v.xyxyx);
    swizzle!(v.xx = v);
    let _ = as_int4(v);
}
