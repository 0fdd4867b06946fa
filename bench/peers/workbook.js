// Times exceljs on reading a workbook's values. Given a CSV file too, it first saves that as the workbook.
import ExcelJS from "exceljs";

const [file, csv] = process.argv.slice(2);
const workbook = new ExcelJS.Workbook();

if (csv) {
  await workbook.csv.readFile(csv, { dateFormats: [] });
  await workbook.xlsx.writeFile(file);
  console.log("{}");
} else {
  const start = process.hrtime.bigint();
  await workbook.xlsx.readFile(file);
  const rows = workbook.worksheets[0].getSheetValues().filter(Boolean).length - 1;
  console.log(JSON.stringify({ nanoseconds: Number(process.hrtime.bigint() - start), rows }));
}
