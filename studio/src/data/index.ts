export { DataPanel } from "./DataPanel";
export { DatasetPage } from "./dataset/DatasetPage";
