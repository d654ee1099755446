// Where the samples of many signs were seen.

export const RECOG = "Recog's examples";
export const GREENBONE = "Greenbone's comments";
export const RECORDED = 'a recorded reply';
export const ITS_SOURCE = 'its source';
export const ITS_MANUAL = 'its manual';
export const ITS_PACKAGE = 'its npm package';
export const PASTED = 'a reply that a user published';
export const SAVED_PAGE = 'a saved page';

/** No reply of the real product was found. Another scanner looks for the same text. */
export const SIGNATURE_ONLY = "another scanner's signature";
