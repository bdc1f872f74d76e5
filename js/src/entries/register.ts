import { install } from '../worker/register/install.js';

install();
