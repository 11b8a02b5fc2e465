/** The version in package.json. */
export const PACKAGE_VERSION = '0.2.0';
