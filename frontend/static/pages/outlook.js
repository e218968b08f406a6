export function openOutlook(/** @type {unknown} */ _live) {}
