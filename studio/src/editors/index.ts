export { StepEditor } from "./StepEditor";
