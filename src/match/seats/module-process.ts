import { hostModule } from "./module-host.js";

hostModule();
