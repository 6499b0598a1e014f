//! Conversions to and from the types through which graphics crates exchange vectors.

use mint::{IntoMint, Point2, Point3, Vector2, Vector3, Vector4};

use super::{Scalar, Vector};

macro_rules! conversions {
    ($($lanes:literal: $vector:ident $($point:ident)?;)*) => {$(
        impl<T: Scalar> IntoMint for Vector<T, $lanes> {
            type MintType = $vector<T>;
        }

        conversions!($lanes, $vector);
        $(conversions!($lanes, $point);)?
    )*};
    ($lanes:literal, $theirs:ident) => {
        impl<T: Scalar> From<$theirs<T>> for Vector<T, $lanes> {
            #[inline]
            fn from(theirs: $theirs<T>) -> Self {
                Self::from_array(theirs.into())
            }
        }

        impl<T: Scalar> From<Vector<T, $lanes>> for $theirs<T> {
            #[inline]
            fn from(vector: Vector<T, $lanes>) -> Self {
                vector.to_array().into()
            }
        }
    };
}

conversions! {
    2: Vector2 Point2;
    3: Vector3 Point3;
    4: Vector4;
}
