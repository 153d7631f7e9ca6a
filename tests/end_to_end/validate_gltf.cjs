// Usage: node validate_gltf.cjs VALIDATOR_FOLDER FILE...
// Prints what Khronos's validator counts as errors, and fails if there are any.
const fs = require("fs");
const [folder, ...files] = process.argv.slice(2);
const validator = require(folder);

(async () => {
    for (const file of files) {
        const report = await validator.validateBytes(new Uint8Array(fs.readFileSync(file)), { maxIssues: 0 });
        for (const issue of report.issues.messages.filter((each) => each.severity === 0).slice(0, 10)) {
            console.log(`${file}: ${issue.pointer}: ${issue.message}`);
            process.exitCode = 1;
        }
    }
})();
