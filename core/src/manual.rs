//! The manual. Start with the [`tutorial`].

macro_rules! pages {
    ($($name:ident)*) => {$(
        #[doc = gentype_macros::__manual_page!($name)]
        pub mod $name {}
    )*};
}

pages! {
    tutorial choosing types builtins macros slices kernels rounding
    porting intrinsics platforms gpu performance architecture
}
