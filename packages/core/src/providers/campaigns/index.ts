export { checkAgain } from './check.ts';
export { changeCampaign, createCampaign, removeCampaign } from './manage.ts';
export { getCampaign, listAssets, listCampaigns, listCustomers, listMessages } from './read.ts';
export { reviewCampaigns } from './review.ts';
export { openTickets, previewAdvisory, sendAdvisories, statementPdf } from './tell.ts';
